/** Advisory locks are numbers that all users of a database share, so these start with "conf" in ASCII. */
const BASE = 0x636f6e66 * 256;

export const LOCKS = { migration: BASE, sync: BASE + 1, index: BASE + 2, kept: BASE + 3, marks: BASE + 4 };
