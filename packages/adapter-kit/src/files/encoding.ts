export type Encoding = 'plain' | 'gzip' | 'zstd' | 'utf-16le' | 'utf-16be';

/** A compressed file that ends early or is damaged. What came before the fault was already delivered. */
export class DecodingError extends Error {}
