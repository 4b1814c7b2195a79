import { type Dirent, readdirSync, type Stats, statSync } from 'node:fs';
import { isAbsolute, join, relative, sep } from 'node:path';
import { attempt, codeOf, reasonOf } from '@confer/host/errors';

const MAX_DEPTH = 12;

export interface FoundFile {
  path: string;
  name: string;
  /** The folders between the root and the file. */
  folders: readonly string[];
  size: number;
  fingerprint: string;
}

export interface WalkOptions {
  accept: (name: string, folders: readonly string[]) => boolean;
  /** Whether to look into the last of `folders`. By default, always. */
  enter?: (folders: readonly string[]) => boolean;
}

/**
 * The non-empty files below `root` that `accept` wants, largest first, so that of two copies the fuller one leads.
 * Links are followed, and nothing is found twice.
 * A missing root holds nothing; any other failure costs only its own path.
 */
export function walkFiles(root: string, { accept, enter }: WalkOptions): { files: FoundFile[]; problems: string[] } {
  const files: FoundFile[] = [];
  const problems: string[] = [];
  /** Links come last, so that a file is found under its real name where it has one. */
  const links: Pick<FoundFile, 'path' | 'name' | 'folders'>[] = [];
  /** Each folder and file that was taken. */
  const taken = [root];

  function list(folder: string, folders: readonly string[]): void {
    for (const entry of entriesOf(folder)) {
      const { name } = entry;
      const path = folder + sep + name;
      if (entry.isDirectory()) addFolder(path, [...folders, name]);
      else if (entry.isSymbolicLink()) links.push({ path, name, folders });
      else if (accept(name, folders)) addFile(path, name, folders);
    }
  }

  function addFolder(path: string, folders: readonly string[]): void {
    if (folders.length > MAX_DEPTH || enter?.(folders) === false) return;
    taken.push(path);
    list(path, folders);
  }

  function addFile(path: string, name: string, folders: readonly string[]): void {
    try {
      const stats = statSync(path);
      if (!stats.isFile() || stats.size === 0) return;
      taken.push(path);
      files.push({ path, name, folders, size: stats.size, fingerprint: fingerprint(stats) });
    } catch (error) {
      report(path, error);
    }
  }

  function entriesOf(folder: string): Dirent[] {
    try {
      return readdirSync(folder, { withFileTypes: true });
    } catch (error) {
      report(folder, error);
      return [];
    }
  }

  function report(path: string, error: unknown): void {
    const hasVanished = codeOf(error) === 'ENOENT';
    if (!hasVanished) problems.push(`cannot read ${path}: ${reasonOf(error)}`);
  }

  list(root, []);
  // Only a link can make a duplicate, so inodes are looked up only where there is one to follow.
  const seen = new Set<string | undefined>();
  for (const { path, name, folders } of links) {
    const stats = statOf(path);
    const isFolder = stats?.isDirectory();
    const isWanted = isFolder ? enter?.([...folders, name]) !== false : accept(name, folders);
    if (!isWanted) continue;
    for (const other of taken.splice(0)) seen.add(inodeOf(other));
    if (stats && seen.has(inodeOf(path))) continue;
    if (isFolder) addFolder(path, [...folders, name]);
    else addFile(path, name, folders);
  }
  return { files: files.sort((a, b) => b.size - a.size), problems };
}

/** In big integers, since a file's number on Windows has more digits than a double. */
function inodeOf(path: string): string | undefined {
  const stats = attempt(() => statSync(path, { bigint: true }));
  return stats && `${stats.dev}:${stats.ino}`;
}

/** One file as `walkFiles` would give it, or undefined when it is missing, empty or not below `root`. */
export function fileAt(root: string, path: string): FoundFile | undefined {
  const folders = relative(root, path).split(sep);
  const name = folders.pop() ?? '';
  if (folders[0] === '..' || isAbsolute(relative(root, path))) return undefined;
  const stats = statOf(path);
  if (!stats?.isFile() || stats.size === 0) return undefined;
  return { path, name, folders, size: stats.size, fingerprint: fingerprint(stats) };
}

/** The paths of all files below a folder, for `textFiles`. */
export function filesBelow(folder: string): string[] {
  // Most sessions have no such folder, and a failed listing costs several times as much as this look.
  if (!statOf(folder)) return [];
  return walkFiles(folder, { accept: () => true }).files.map(({ path }) => path);
}

/** Changes whenever the file is written or replaced; empty when there is no such file. */
export function fingerprintOf(path: string): string {
  const stats = statOf(path);
  return stats ? fingerprint(stats) : '';
}

/** Changes with each commit to any of these SQLite files, which lands in the file itself or in its log. */
export function databaseStamp(...paths: string[]): string {
  return paths.map((path) => `${path} ${fingerprintOf(path)} ${fingerprintOf(`${path}-wal`)}`).join();
}

/** `root/name` where that exists, else `root`: people name either an agent's home or its sessions folder. */
export function folderOr(root: string, name: string): string {
  return statOf(join(root, name)) ? join(root, name) : root;
}

function statOf(path: string): Stats | undefined {
  return attempt(() => statSync(path, { throwIfNoEntry: false }));
}

// The change time catches a rewrite that puts the modification time back.
function fingerprint({ size, mtimeMs, ctimeMs }: Stats): string {
  return `${size}:${microseconds(mtimeMs)}:${microseconds(ctimeMs)}`;
}

/** Only the low bits, which tell any two writes apart and are many times faster to print. */
function microseconds(milliseconds: number): number {
  return (milliseconds * 1000) & 0x3fffffff;
}
