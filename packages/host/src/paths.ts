// A path in a transcript is text that may come from any platform, so `node:path` alone cannot be trusted with it.
import { posix, win32 } from 'node:path';
import type { Host } from './host.js';
import { type Platform, thisPlatform } from './platform.js';

const ON_DRIVE = /^[a-z]:[\\/]/i;
/** `\\server\share`, and the long form `\\?\UNC\server\share`. */
const ON_SHARE = /^[\\/]{2}(?:[?.][\\/]UNC[\\/]|(?![?.][\\/]))[^\\/]/i;
/** What `..` cannot climb out of, in a path with forward slashes: a drive, the long forms, or a share's first slash. */
const WINDOWS_ROOT = /^(?:\/\/[?.]\/(?:[a-z]:|UNC)|[a-z]:|\/(?=\/))/i;
const HAS_DETOUR = /\/\.\.?\/|.\/\//;

/** A path as a person typed it, made absolute. One of another platform stays one, since sessions can be from there. */
export function absolutePath(
  { host, cwd }: { host: Host; cwd: string },
  typed: string,
  platform: Platform = thisPlatform,
): string {
  const [own, other] = platform === 'win32' ? [win32, posix] : [posix, win32];
  if (isForeignPath(typed, platform)) return other.normalize(typed);
  const expanded = startsAtHome(typed) ? host.home + typed.slice(1) : typed;
  return own.resolve(cwd, expanded);
}

export function startsAtHome(typed: string): boolean {
  return /^~($|[\\/])/.test(typed);
}

/** Whether a path is absolute in another platform's manner, such as `C:\work` on Linux, or `/work` on Windows. */
export function isForeignPath(path: string, platform: Platform = thisPlatform): boolean {
  return platform === 'win32' ? /^\/(?!\/)/.test(path) : ON_DRIVE.test(path) || path.startsWith('\\\\');
}

/** Whether a recorded directory may be looked at in passing, as a list does with all of them. */
export function isOnLocalDisk(path: string, platform: Platform = thisPlatform): boolean {
  return !isForeignPath(path, platform) && !isOnShare(path, platform);
}

/** A look at a Windows share connects to its server, and waits long for one that is away. */
export function isOnShare(path: string, platform: Platform = thisPlatform): boolean {
  return platform === 'win32' && ON_SHARE.test(path);
}

/**
 * A folder's path in the form that all paths below it start with: composed accents, no `.` or `..`, and forward
 * slashes, with one at the end.
 */
export function folderPrefix(path: string): string {
  const prefix = `${path.normalize().replaceAll('\\', '/').replace(/\/$/, '')}/`;
  if (!HAS_DETOUR.test(prefix)) return prefix;
  const [root = ''] = WINDOWS_ROOT.exec(prefix) ?? [];
  return root + posix.normalize(prefix.slice(root.length));
}
