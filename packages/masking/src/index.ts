export { maskSecrets } from './mask.js';

/** Raise it with any change to what is masked: all that was stored under a lower number is then masked again. */
export const MASKING_VERSION = 3;
