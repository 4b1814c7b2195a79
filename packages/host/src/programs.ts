import { accessSync, constants, statSync } from 'node:fs';
import { extname, join, posix, win32 } from 'node:path';
import { type Environment, userEnvironment } from './environment.js';
import type { Host } from './host.js';
import { type Platform, thisPlatform } from './platform.js';

/** `PATHEXT` also lists scripts that only a shell can open, such as `.js`. */
const WINDOWS_ENDINGS = ['.com', '.exe', '.bat', '.cmd'];

/** The first of these programs on PATH. Relative entries are passed over: nothing is run because of the current directory. */
export function findProgram(
  { programs = [] }: { programs?: readonly string[] },
  host: Host,
  platform: Platform = thisPlatform,
): string | undefined {
  const env = userEnvironment(host, platform);
  const isWindows = platform === 'win32';
  const { delimiter, isAbsolute } = isWindows ? win32 : posix;
  const folders = (env.PATH ?? '')
    .split(delimiter)
    .map((entry) => (isWindows ? entry.replaceAll('"', '') : entry))
    .filter(isAbsolute);
  return programs
    .map((name) => (isWindows ? windowsFileNames(name, env) : [name]))
    .flatMap((names) => folders.flatMap((folder) => names.map((name) => join(folder, name))))
    .find((path) => isProgram(path, platform));
}

/** A file without an ending is no program there. npm puts one beside each `.cmd`, for Git Bash. */
function windowsFileNames(name: string, { PATHEXT }: Environment): string[] {
  if (WINDOWS_ENDINGS.includes(extname(name).toLowerCase())) return [name];
  const preferred = PATHEXT ? PATHEXT.toLowerCase().split(';') : WINDOWS_ENDINGS;
  return preferred.filter((ending) => WINDOWS_ENDINGS.includes(ending)).map((ending) => name + ending);
}

function isProgram(path: string, platform: Platform): boolean {
  try {
    if (platform !== 'win32') accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}
