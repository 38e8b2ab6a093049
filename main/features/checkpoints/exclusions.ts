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

/** The patterns that apply inside one folder: the person's own, then each `.gitignore` from the nearest up. */
export class Exclusions {
  readonly #layers: { prefix: string; matcher: Ignore; reason: SkipReason }[];
  readonly #rules: ExclusionRules;

  constructor(rules: ExclusionRules) {
    this.#rules = rules;
    this.#layers = [{ prefix: '', matcher: matcherFor(rules.exclusions.join('\n')), reason: 'excluded' }];
  }

  get usesGitignore(): boolean {
    return this.#rules.useGitignore;
  }

  inside(folder: string, gitignore: string | undefined): Exclusions {
    if (gitignore === undefined) return this;
    const inner = new Exclusions(this.#rules);
    const prefix = folder === '' ? '' : `${folder}/`;
    inner.#layers.push(
      { prefix, matcher: matcherFor(gitignore), reason: 'gitignored' },
      ...this.#layers.slice(1),
    );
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
