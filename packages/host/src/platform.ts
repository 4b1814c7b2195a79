/** Every other Unix counts as Linux. */
export type Platform = 'linux' | 'darwin' | 'win32';

/** The default of each function here that takes a platform. Tests give the others. */
export const thisPlatform: Platform =
  process.platform === 'win32' || process.platform === 'darwin' ? process.platform : 'linux';

/** Why agents cannot be supervised on a platform, in one line. Members hand work on with shell scripts and heredocs. */
export function whyCannotSpawn(platform: Platform = thisPlatform): string | undefined {
  return platform === 'win32'
    ? 'agents cannot be spawned on Windows itself: install Confer and the agents in WSL'
    : undefined;
}
