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

/** SQLite's name for the way of opening files that takes no locks. */
export function vfsWithoutLocks(platform: Platform = thisPlatform): string {
  return platform === 'win32' ? 'win32-none' : 'unix-none';
}

/** The builds of a native addon that may run here, as npm packages name them. Linux has one for each C library. */
export function addonTargets(architecture: string, platform: Platform = thisPlatform): string[] {
  const endings = { linux: ['-gnu', '-musl', '-gnueabihf', '-musleabihf'], darwin: [''], win32: ['-msvc'] };
  return endings[platform].map((ending) => `${platform}-${architecture}${ending}`);
}
