// Lines are compared without their white space, since formatters change that between an edit and its commit.

/** A shorter line, such as `return nil, err`, turns up everywhere. */
const MIN_CHARACTERS = 16;
const MIN_WORDS = 2;
/** A longer line is generated, and is known by its start. */
const MAX_CHARACTERS = 400;

export function comparable(line: string): string {
  return line
    .slice(0, MAX_CHARACTERS * 2)
    .replace(/\s+/g, '')
    .slice(0, MAX_CHARACTERS);
}

/** Whether writing this line says something of who wrote the code. */
export function isTelling(line: string): boolean {
  const words = line.slice(0, MAX_CHARACTERS).match(/[\p{L}\p{N}]{2,}/gu) ?? [];
  const hasWords = words.length >= MIN_WORDS || /\P{ASCII}/u.test(words[0] ?? '');
  return hasWords && comparable(line).length >= MIN_CHARACTERS;
}
