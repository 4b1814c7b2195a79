/** Cuts `text` to at most `length` units, ending in an ellipsis, and never inside a surrogate pair. */
export function shorten(text: string, length: number): string {
  return text.length <= length ? text : `${text.slice(0, Math.max(0, length - 1)).replace(/[\ud800-\udbff]$/, '')}…`;
}

export function oneLine(text: string): string {
  return text.replace(/\s{2,}|[^\S ]/g, ' ').trim();
}

export function count(amount: number, singular: string, plural = `${singular}s`): string {
  return `${amount} ${amount === 1 ? singular : plural}`;
}

/** A command line that a POSIX shell splits back into exactly these words. */
export function shellLine(words: readonly string[]): string {
  return words.map((word) => (/^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`)).join(' ');
}

/** Decodes a text file as editors save it: UTF-8, with or without a byte order mark, or UTF-16 with one. */
export function decodeText(bytes: Uint8Array): string {
  return new TextDecoder(utf16Encoding(bytes) ?? 'utf-8').decode(bytes);
}

/** `decodeText` for a file whose every character matters. It throws where that would put U+FFFD. */
export function decodeExactly(bytes: Uint8Array): string {
  try {
    return new TextDecoder(utf16Encoding(bytes) ?? 'utf-8', { fatal: true }).decode(bytes);
  } catch (cause) {
    throw new Error('it is not UTF-8; save it as that', { cause });
  }
}

export function utf16Encoding([first, second]: Uint8Array): 'utf-16le' | 'utf-16be' | undefined {
  if (first === 0xff && second === 0xfe) return 'utf-16le';
  return first === 0xfe && second === 0xff ? 'utf-16be' : undefined;
}

/** A rough count that errs on the high side: four ASCII characters, or one other character, to a token. */
export function estimateTokens(text: string): number {
  const nonAscii = (Buffer.byteLength(text) - text.length) / 2;
  return Math.ceil((text.length - nonAscii) / 4 + nonAscii);
}

export function escapeRegExp(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
}

/** A folder's path in the one form that all paths below it start with. */
export function folderPrefix(path: string): string {
  return `${path.normalize().replaceAll('\\', '/').replace(/\/$/, '')}/`;
}

/** What stands in for a secret. */
export const REDACTED = '[redacted]';

/** The last `length` units of `text`, after an ellipsis where there were more. */
export function tail(text: string, length: number): string {
  return text.length <= length ? text : `…${text.slice(-length).toWellFormed()}`;
}
