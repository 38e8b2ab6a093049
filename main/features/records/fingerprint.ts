import { sha256 } from '../../storage/index.ts';
import type { Content } from './fields.ts';

/** Letters, digits and symbols alone, but with the marks that make a number or a name what it is. */
function essence(text: string): string {
  const plain = text
    .normalize('NFKC')
    .toLowerCase()
    .replace(/\p{Cf}|['’]/gu, '');
  return (
    plain.match(/(?<![\p{L}\p{N}])-(?=\d)|(?:[\p{L}\p{N}\p{M}\p{S}%#]|(?<=\d)[.,](?=\d))+/gu)?.join(' ') ??
    plain
  );
}

function substance({ kind, fields }: Content): string[] {
  switch (kind) {
    case 'lesson':
      return [fields.when, fields.do, fields.exceptions];
    case 'requirements':
      return fields.requirements;
    case 'decision':
      return [fields.decision];
    default:
      return Object.values(fields).map((value) => JSON.stringify(value));
  }
}

/**
 * Equal for two proposals that ask the person the same question, whatever their letter case,
 * punctuation or argument.
 */
export function fingerprint(content: Content, replacedId: string | undefined): string {
  return `proposal:${sha256(JSON.stringify([content.kind, replacedId, substance(content).map(essence)]))}`;
}
