// Direction overrides, tag characters and control codes can hide an instruction from whoever reads along.
const HIDDEN = /[\u202A-\u202E\u2066-\u2069\u{E0000}-\u{E007F}]|[^\P{Cc}\t\n\r]/gu;

/** The one way out: everything that an assistant is given passes here, before it is measured. */
export function mask(text: string): string {
  return text.replace(HIDDEN, (character) => {
    const code = (character.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, '0');
    return `<U+${code}>`;
  });
}
