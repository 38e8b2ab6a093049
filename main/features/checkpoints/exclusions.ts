import ignore, { type Ignore } from 'ignore';
import { VERSION_CONTROL } from '../privacy/index.ts';
import type { CheckpointSettings } from './settings.ts';
import type { SkipReason } from './views.ts';

const MATCHERS_KEPT = 2000;

export type ExclusionRules = Pick<CheckpointSettings, 'exclusions' | 'useGitignore'>;

// A matcher remembers its answers, which is most of what makes a second scan quick.
const matchers = new Map<string, Ignore>();

function matcherFor(patterns: string): Ignore {
  if (matchers.size >= MATCHERS_KEPT) matchers.clear();
  const matcher =
    matchers.get(patterns) ?? ignore({ ignorecase: false, allowRelativePaths: true }).add(patterns);
  matchers.set(patterns, matcher);
  return matcher;
}

export function isVersionControl(name: string): boolean {
  return name.startsWith('.') && VERSION_CONTROL.has(name.toLowerCase());
}

interface Layer {
  /** The folder that the patterns start from. */
  prefix: string;
  patterns: string;
  matcher: Ignore;
  reason: SkipReason;
}

function layerOf(prefix: string, patterns: string, reason: SkipReason): Layer {
  return { prefix, patterns, matcher: matcherFor(patterns), reason };
}

/** A matcher hides all that is in a folder which it names, even one that a stronger layer has let back in. */
function admitting(folder: string, layer: Layer): Layer {
  const path = `${folder.slice(layer.prefix.length)}/`;
  if (!layer.matcher.test(path).ignored) return layer;
  const literal = path.replace(/[\\*?[\]]/g, '\\$&').replace(/[\r\n]/g, '?');
  return layerOf(layer.prefix, `${layer.patterns}\n!/${literal}`, layer.reason);
}

/** The patterns that apply inside one folder: the person's own, then each `.gitignore` from the nearest up. */
export class Exclusions {
  readonly #rules: ExclusionRules;
  #layers: Layer[];

  constructor(rules: ExclusionRules) {
    this.#rules = rules;
    this.#layers = [layerOf('', rules.exclusions.join('\n'), 'excluded')];
  }

  get usesGitignore(): boolean {
    return this.#rules.useGitignore;
  }

  inside(folder: string, gitignore: string | undefined): Exclusions {
    const mayBeLetBackIn = this.#layers.length > 1 && folder !== '' && !this.reason(folder, true);
    const layers = this.#layers.map((layer) => (mayBeLetBackIn ? admitting(folder, layer) : layer));
    if (gitignore !== undefined)
      layers.splice(1, 0, layerOf(folder && `${folder}/`, gitignore, 'gitignored'));
    else if (layers.every((layer, index) => layer === this.#layers[index])) return this;
    const inner = new Exclusions(this.#rules);
    inner.#layers = layers;
    return inner;
  }

  reason(path: string, isFolder: boolean): SkipReason | undefined {
    const tested = isFolder ? `${path}/` : path;
    for (const { prefix, matcher, reason } of this.#layers) {
      const { ignored, unignored } = matcher.test(tested.slice(prefix.length));
      if (ignored) return reason;
      if (unignored) return undefined;
    }
    return undefined;
  }
}
