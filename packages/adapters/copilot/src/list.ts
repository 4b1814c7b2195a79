import { basename, dirname, join } from 'node:path';
import {
  type FoundFile,
  fileAt,
  fingerprintOf,
  folderOr,
  type KnownSource,
  type Listing,
  type Source,
  walkFiles,
} from '@confer/adapter-kit';

const EVENTS_FILE = 'events.jsonl';
const FLAT_FILE = /^([0-9a-f-]{36})\.jsonl$/i;
const TIMELINE_FILE = /^session_([0-9a-f-]{36})_\d+\.json$/i;

/**
 * A session is `session-state/<id>/events.jsonl`. Older versions wrote `session-state/<id>.jsonl`, and the oldest
 * `history-session-state/session_<id>_<time>.json`. Those come last, as copilot converts a session that it resumes.
 */
export function list(root: string): Listing<Source> {
  const logs = walkFiles(folderOr(root, 'session-state'), {
    enter: (folders) => folders.length === 1 && !folders[0]?.startsWith('.'),
    accept: (name, folders) => (folders.length === 1 ? name === EVENTS_FILE : FLAT_FILE.test(name)),
  });
  const timelines = walkFiles(folderOr(root, 'history-session-state'), {
    enter: () => false,
    accept: (name) => TIMELINE_FILE.test(name),
  });
  const sources = [...logs.files, ...timelines.files].map(sourceOf);
  return { sources, problems: [...new Set([...logs.problems, ...timelines.problems])] };
}

export function recheck({ id, path }: KnownSource, root: string): Source | undefined {
  const logs = folderOr(root, 'session-state');
  const file =
    fileAt(logs, join(logs, id, EVENTS_FILE)) ??
    fileAt(logs, join(logs, `${id}.jsonl`)) ??
    fileAt(folderOr(root, 'history-session-state'), path);
  return file && sourceOf(file);
}

function sourceOf({ path, name, folders, fingerprint }: FoundFile): Source {
  const workspace = workspaceFile(path);
  return {
    id: folders[0] ?? FLAT_FILE.exec(name)?.[1] ?? TIMELINE_FILE.exec(name)?.[1] ?? name,
    path,
    fingerprint: `${fingerprint},${workspace ? fingerprintOf(workspace) : ''}`,
  };
}

/** Only a session with a folder of its own has one. */
export function workspaceFile(path: string): string | undefined {
  return basename(path) === EVENTS_FILE ? join(dirname(path), 'workspace.yaml') : undefined;
}

export function isTimelineFile(path: string): boolean {
  return TIMELINE_FILE.test(basename(path));
}

export function textFiles({ path }: Source): string[] {
  return [path];
}
