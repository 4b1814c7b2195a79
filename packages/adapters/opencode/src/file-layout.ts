// Before its database, opencode kept one JSON file for each session, message and part. They lie in `storage`, and
// before that in a store for each project, of which opencode's own migration leaves some behind.
import { existsSync, readdirSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { type FoundFile, fingerprintOf, hashText, walkFiles } from '@confer/adapter-kit';

/** Only the latest messages still change in place, and only in the sessions that were last written to. */
const CHANGING_MESSAGES = 2;
const CHANGING_SESSIONS = 16;
/** Where a project's own store has its sessions. */
const PROJECT_SESSIONS = ['storage', 'session', 'info'];

export interface Folders {
  messages: string;
  parts: string;
}

interface SessionFile extends FoundFile {
  id: string;
  content: Folders;
}

export function hasFileStore(root: string): boolean {
  return ['storage/session', 'project'].some((store) => existsSync(join(root, store)));
}

/** With `only`, the files of that session alone. */
export function sessionFiles(root: string, only?: string): { files: SessionFile[]; problems: string[] } {
  const isWanted = (name: string): boolean => (only ? name === `${only}.json` : name.endsWith('.json'));
  const storage = join(root, 'storage');
  const shared = walkFiles(join(storage, 'session'), { enter: (folders) => folders.length === 1, accept: isWanted });
  const perProject = walkFiles(join(root, 'project'), {
    enter: ([, ...inner]) => inner.every((folder, depth) => folder === PROJECT_SESSIONS[depth]),
    accept: (name, folders) => folders.length > PROJECT_SESSIONS.length && isWanted(name),
  });
  const newer = shared.files.map((file) => {
    const id = basename(file.name, '.json');
    return { ...file, id, content: { messages: join(storage, 'message', id), parts: join(storage, 'part') } };
  });
  const older = perProject.files.map((file) => {
    const id = basename(file.name, '.json');
    const store = dirname(dirname(file.path));
    return { ...file, id, content: { messages: join(store, 'message', id), parts: join(store, 'part', id) } };
  });
  return { files: [...newer, ...older], problems: [...shared.problems, ...perProject.problems] };
}

/** It costs two `stat`s for each session: a new message shows in its folder's time. */
export function fileStoreStamp(root: string): number {
  const sessions = sessionFiles(root).files.map((file) => ({
    ...file,
    writtenMs: statSync(file.content.messages, { throwIfNoEntry: false })?.mtimeMs ?? 0,
  }));
  const latest = sessions.toSorted((a, b) => b.writtenMs - a.writtenMs).slice(0, CHANGING_SESSIONS);
  const marks = [
    ...sessions.map(({ path, fingerprint, writtenMs }) => `${path} ${fingerprint} ${writtenMs}`),
    ...latest.map(({ content }) => changesIn(content, jsonFilesIn(content.messages))),
  ];
  return hashText(marks.join());
}

export function changesIn(folders: Folders, messageFiles: string[]): number {
  const changing = messageFiles
    .slice(-CHANGING_MESSAGES)
    .flatMap((message) => [message, ...partFiles(folders, message)]);
  return hashText([messageFiles.length, ...changing.map(fingerprintOf)].join());
}

export function partFiles({ parts }: Folders, messageFile: string): string[] {
  return jsonFilesIn(join(parts, basename(messageFile, '.json')));
}

export function jsonFilesIn(folder: string): string[] {
  try {
    const names = readdirSync(folder).filter((name) => name.endsWith('.json'));
    return names.sort().map((name) => join(folder, name));
  } catch {
    return [];
  }
}
