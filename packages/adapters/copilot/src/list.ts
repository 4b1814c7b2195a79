import { basename, dirname, join } from 'node:path';
import { fingerprintOf, folderOr, type Listing, type Source, walkFiles } from '@confer/adapter-kit';

const EVENTS_FILE = 'events.jsonl';
const FLAT_FILE = /^([0-9a-f-]{36})\.jsonl$/i;
const TIMELINE_FILE = /^session_([0-9a-f-]{36})_\d+\.json$/i;

/**
 * A session is `session-state/<id>/events.jsonl`. Older versions wrote `session-state/<id>.jsonl`, and the oldest
 * `history-session-state/session_<id>_<time>.json`. Those come last, as copilot converts a session that it resumes.
 */
export function listSessions(root: string): Listing<Source> {
  const logs = walkFiles(folderOr(root, 'session-state'), {
    enter: (folders) => folders.length === 1 && !folders[0]?.startsWith('.'),
    accept: (name, folders) => (folders.length === 1 ? name === EVENTS_FILE : FLAT_FILE.test(name)),
  });
  const timelines = walkFiles(folderOr(root, 'history-session-state'), {
    enter: () => false,
    accept: (name) => TIMELINE_FILE.test(name),
  });
  const sources = [...logs.files, ...timelines.files].map(({ path, name, folders, fingerprint }) => {
    const workspace = workspaceFile(path);
    return {
      id: folders[0] ?? FLAT_FILE.exec(name)?.[1] ?? TIMELINE_FILE.exec(name)?.[1] ?? name,
      path,
      fingerprint: `${fingerprint},${workspace ? fingerprintOf(workspace) : ''}`,
    };
  });
  return { sources, problems: [...new Set([...logs.problems, ...timelines.problems])] };
}

/** Only a session with a folder of its own has one. */
export function workspaceFile(path: string): string | undefined {
  return basename(path) === EVENTS_FILE ? join(dirname(path), 'workspace.yaml') : undefined;
}

export function isTimelineFile(path: string): boolean {
  return TIMELINE_FILE.test(basename(path));
}
