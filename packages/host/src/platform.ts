/** Every other Unix counts as Linux. */
export type Platform = 'linux' | 'darwin' | 'win32';

/** The default of each function here that takes a platform. Tests give the others. */
export const thisPlatform: Platform =
  process.platform === 'win32' || process.platform === 'darwin' ? process.platform : 'linux';
