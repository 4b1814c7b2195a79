/**
 * - `lenient` puts U+FFFD for what it cannot read.
 * - `exact` refuses that, for a file whose every character matters.
 * - `editable` is for a file that is written back: it also refuses UTF-16, and keeps the byte order mark in the text.
 */
type Strictness = 'lenient' | 'exact' | 'editable';

/** Decodes text as editors save it: UTF-8, with or without a byte order mark, or UTF-16 with one. */
export function decodeText(bytes: Uint8Array, strictness: Strictness = 'lenient'): string {
  const isEditable = strictness === 'editable';
  const encoding = isEditable ? 'utf-8' : (utf16Encoding(bytes) ?? 'utf-8');
  const decoder = new TextDecoder(encoding, { fatal: strictness !== 'lenient', ignoreBOM: isEditable });
  try {
    return decoder.decode(bytes);
  } catch (cause) {
    throw cause instanceof TypeError ? new Error('it is not UTF-8; save it as that', { cause }) : cause;
  }
}

export function utf16Encoding([first, second]: Uint8Array): 'utf-16le' | 'utf-16be' | undefined {
  if (first === 0xff && second === 0xfe) return 'utf-16le';
  return first === 0xfe && second === 0xff ? 'utf-16be' : undefined;
}
