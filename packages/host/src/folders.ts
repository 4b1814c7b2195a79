// Whether a directory lies in a folder. One folder has several spellings: in another letter case, with decomposed
// accents, with `/private` in front on macOS, or as `\\?\C:\work` and `/mnt/c/work` for `C:\work`. So a folder becomes
// a few patterns, which are tested here and, by the stores, in SQL. The directories themselves are never looked at.
import { lstatSync, realpathSync } from 'node:fs';
import { folderPrefix, isOnLocalDisk, isOnShare } from './paths.js';
import { type Platform, thisPlatform } from './platform.js';
import { attempt } from './pure/errors.js';
import { escapeRegExp } from './pure/text.js';

/** What the `folderPrefix` of each directory in a folder starts with. */
export interface FolderPattern {
  prefix: string;
  ignoresCase: boolean;
}

export type FolderTest = (directory: string | undefined) => boolean;

/** Besides a drive letter, these starts show that a path is from Windows or macOS, where letter case does not count. */
export const CASELESS_ROOTS = ['//', '/Users/', '/Volumes/', '/private/', '/var/folders/'];
/** macOS keeps these below `/private`, and programs record either form. */
const PRIVATE_ON_MACOS = /^(?:\/private)?(\/(?:var|tmp|etc)\/.*)$/s;

/** Tests for one of `folders` or a directory below one. With `isOnThisMachine`, the file system is asked about them. */
export function within(folders: readonly string[], isOnThisMachine = true, platform = thisPlatform): FolderTest {
  if (!isOnThisMachine) return matching(folders.flatMap((folder) => folderPatterns(folder)));
  const ignoresCase = (folder: string): boolean => diskIgnoresCase(folder) ?? platform === 'darwin';
  return matching(withRealPaths(folders).flatMap((folder) => folderPatterns(folder, ignoresCase(folder))));
}

/** The patterns of folders that must stay private. Where it is in doubt whether letter case counts, it does not. */
export function exclusionPatterns(folders: readonly string[], platform: Platform = thisPlatform): FolderPattern[] {
  // The root stands for everything, also for the drives of Windows.
  if (folders.includes('/')) return [{ prefix: '', ignoresCase: false }];
  const mayIgnoreCase = (folder: string): boolean =>
    platform !== 'linux' || /^\/(users|volumes)\//i.test(folder) || diskIgnoresCase(folder) === true;
  return withRealPaths(folders).flatMap((folder) => folderPatterns(folder, mayIgnoreCase(folder)));
}

export function matching(patterns: readonly FolderPattern[]): FolderTest {
  if (patterns.length === 0) return () => false;
  const starts = patterns.map(
    ({ prefix, ignoresCase }) => new RegExp(`^${escapeRegExp(prefix)}`, ignoresCase ? 'iu' : ''),
  );
  return (directory) => {
    if (directory === undefined) return false;
    const prefix = folderPrefix(directory);
    return starts.some((start) => start.test(prefix));
  };
}

/** A folder's spellings, from its text alone, so that they are the same on every machine. */
export function folderPatterns(folder: string, isKnownToIgnoreCase = false): FolderPattern[] {
  const own = folderPrefix(folder)
    .replace(/^\/\/[?.]\/UNC\//i, '//')
    .replace(/^\/\/[?.]\//, '');
  const ignoresCase = isKnownToIgnoreCase || isCaseless(own);
  const [, short] = PRIVATE_ON_MACOS.exec(own) ?? [];
  const prefixes = short ? [short, `/private${short}`] : [own];
  return [
    ...prefixes.map((prefix) => ({ prefix, ignoresCase })),
    ...otherWindowsSpellings(own).map((prefix) => ({ prefix, ignoresCase: true })),
  ];
}

function otherWindowsSpellings(prefix: string): string[] {
  if (prefix.startsWith('//')) return [`//?/UNC/${prefix.slice(2)}`];

  const [, drive, onDrive] = /^([a-z]):(\/.*)$/is.exec(prefix) ?? [];
  if (drive) return [`//?/${prefix}`, `/mnt/${drive}${onDrive}`];

  const [, mounted, onMount] = /^\/mnt\/([a-z])(\/.*)$/s.exec(prefix) ?? [];
  return mounted ? [`${mounted}:${onMount}`, `//?/${mounted}:${onMount}`] : [];
}

/** Whether a `folderPrefix` is one of Windows or macOS, by its look. */
export function isCaseless(prefix: string): boolean {
  return prefix.startsWith(':/', 1) || CASELESS_ROOTS.some((root) => prefix.startsWith(root));
}

/** Each folder as it was given, and as the file system has it: past its links, and in its own letter case. */
export function withRealPaths(folders: readonly string[]): string[] {
  const realOf = (folder: string): string | undefined =>
    isOnShare(folder) ? undefined : attempt(() => realpathSync.native(folder));
  return [...new Set(folders.flatMap((folder) => [folder, realOf(folder) ?? folder]))];
}

/** Undefined where the folder is not there to ask. */
function diskIgnoresCase(folder: string): boolean | undefined {
  const inodeOf = (path: string): bigint | undefined => attempt(() => lstatSync(path, { bigint: true }).ino);
  const inode = isOnLocalDisk(folder) ? inodeOf(folder) : undefined;
  // The last letter is on the folder's own disk, where an earlier one may be above its mount point.
  const respelled = folder.replace(/[a-z](?=[^a-z]*$)/i, otherCase);
  if (inode === undefined || respelled === folder) return undefined;
  return inodeOf(respelled) === inode;
}

function otherCase(letter: string): string {
  return letter === letter.toLowerCase() ? letter.toUpperCase() : letter.toLowerCase();
}

/** For grouping by directory: it gives every spelling of one the spelling that it was given first. */
export function folderNamer(): (directory: string | undefined) => string | null {
  const bySpelling = new Map<string, string>();
  const byFolder = new Map<string, string>();
  return (directory) => {
    if (directory === undefined) return null;
    const known = bySpelling.get(directory);
    if (known !== undefined) return known;
    const keys = folderPatterns(directory).map(({ prefix, ignoresCase }) =>
      ignoresCase ? prefix.toLowerCase() : prefix,
    );
    const name = keys.map((key) => byFolder.get(key)).find(Boolean) ?? directory;
    for (const key of keys) byFolder.set(key, name);
    bySpelling.set(directory, name);
    return name;
  };
}

/** A path as seen from a folder that holds it, and else as it is. Neither need be on this machine. */
export function pathFrom(folder: string | null, path: string): string {
  if (folder === null) return path;
  const tidied = folderPrefix(path).slice(0, -1);
  // Unless it has a detour, the path keeps its own separators.
  const shown = tidied.length === path.normalize().length ? path.normalize() : tidied;
  const holder = folderPatterns(folder).find((pattern) => matching([pattern])(path));
  return (holder && shown.slice(holder.prefix.length)) || path;
}
