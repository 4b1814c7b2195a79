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
