// Cowork, in the desktop app, runs claude with a configuration folder of its own for each task:
// <organisation>/<account>/local_<task>/.claude, beside the app's record of the task in local_<task>.json.
import { existsSync, readdirSync } from 'node:fs';
import { basename, join, relative, sep } from 'node:path';

const ROOT_NAME = 'local-agent-mode-sessions';
const TASK_PREFIX = 'local_';
/** Some tasks lie one folder further down, in `agent`. */
const MAX_DEPTH = 3;

export function isCoworkRoot(root: string): boolean {
  return basename(root) === ROOT_NAME;
}

export function taskFolders(folder: string, depth = 0): string[] {
  return foldersIn(folder).flatMap((name) => {
    const inner = join(folder, name);
    if (name.startsWith(TASK_PREFIX)) return existsSync(join(inner, '.claude', 'projects')) ? inner : [];
    return depth < MAX_DEPTH ? taskFolders(inner, depth + 1) : [];
  });
}

/** The folder of the task that a file belongs to. */
export function taskFolderOf(root: string, path: string): string | undefined {
  const folders = relative(root, path).split(sep);
  const at = folders.findIndex((name) => name.startsWith(TASK_PREFIX));
  return at < 0 || folders[0] === '..' ? undefined : join(root, ...folders.slice(0, at + 1));
}

function foldersIn(folder: string): string[] {
  try {
    return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => (entry.isFile() ? [] : entry.name));
  } catch {
    return [];
  }
}
