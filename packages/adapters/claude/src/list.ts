import { readdirSync } from 'node:fs';
import { join, sep } from 'node:path';
import {
  type FoundFile,
  fileAt,
  filesBelow,
  fingerprintOf,
  folderOr,
  type KnownSource,
  type Listing,
  type Source,
  walkFiles,
} from '@confer/adapter-kit';
import { isCoworkRoot, taskFolderOf, taskFolders } from './cowork.js';

export interface ClaudeSource extends Source {
  isSubagent: boolean;
  parentId?: string;
  /** For a Cowork session, the app's record of its task. */
  taskFile?: string;
}

const SUBAGENT_FILE = /^agent-.+\.jsonl$/i;

export function list(root: string): Listing<ClaudeSource> {
  if (!isCoworkRoot(root)) return listProjects(root);
  const listings = taskFolders(root).map((task) => {
    const { sources, problems } = listProjects(join(task, '.claude'));
    return { sources: sources.map((source) => inTask(source, task)), problems };
  });
  return {
    sources: listings.flatMap(({ sources }) => sources),
    problems: listings.flatMap(({ problems }) => problems),
  };
}

export function recheck({ path }: KnownSource, root: string): ClaudeSource | undefined {
  if (!isCoworkRoot(root)) return fullestCopy(path, root);
  const task = taskFolderOf(root, path);
  const source = task && fullestCopy(path, join(task, '.claude'));
  return source ? inTask(source, task) : undefined;
}

function inTask(source: ClaudeSource, taskFolder: string): ClaudeSource {
  const taskFile = `${taskFolder}.json`;
  return { ...source, taskFile, fingerprint: `${source.fingerprint},${fingerprintOf(taskFile)}` };
}

function listProjects(root: string): Listing<ClaudeSource> {
  const projects = folderOr(root, 'projects');
  const { files, problems } = walkFiles(projects, {
    // The layout is <project>/<session>.jsonl and <project>/<session>/subagents/**/agent-<id>.jsonl.
    enter: (folders) => folders.length <= 2 || folders[2] === 'subagents',
    accept: (name, folders) =>
      folders.length === 1 ? /\.jsonl$/i.test(name) : folders.length > 2 && SUBAGENT_FILE.test(name),
  });
  return { sources: files.map(sourceOf), problems };
}

/** A session that is resumed in another directory is copied to that project's folder, and the fuller copy counts. */
function fullestCopy(path: string, root: string): ClaudeSource | undefined {
  const projects = folderOr(root, 'projects');
  const known = fileAt(projects, path);
  if (!known) return undefined;
  let fullest = known;
  for (const project of readdirSync(projects)) {
    const copy = fileAt(projects, join(projects, project, ...known.folders.slice(1), known.name));
    if (copy && copy.size > fullest.size) fullest = copy;
  }
  return sourceOf(fullest);
}

function sourceOf({ path, name, folders, fingerprint }: FoundFile): ClaudeSource {
  const parentId = folders[1];
  const stem = name.slice(0, -'.jsonl'.length);
  const isSubagent = SUBAGENT_FILE.test(name);
  return {
    id: isSubagent ? stem.slice('agent-'.length) : stem,
    path,
    fingerprint,
    isSubagent,
    parentId,
  };
}

export function textFiles(source: ClaudeSource): string[] {
  return [source.path, ...filesBelow(outputFolderOf(source))];
}

/** Where outputs too large to inline are saved. A sub-agent shares its parent's. */
export function outputFolderOf({ path, parentId }: ClaudeSource): string {
  if (!parentId) return join(path.slice(0, -'.jsonl'.length), 'tool-results');
  const project = path.slice(0, path.lastIndexOf(`${parentId}${sep}subagents${sep}`));
  return join(project, parentId, 'tool-results');
}
