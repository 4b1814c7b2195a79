// One Markdown file holds all sessions of a project, each under a heading with the time at which it began.
import { createHash } from 'node:crypto';
import { readFileSync, statSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { type Listing, type Source, walkFiles } from '@confer/adapter-kit/manifest';

export const HISTORY_FILE = '.aider.chat.history.md';
const HEADING = /(?<=^|\n|^\xef\xbb\xbf)# aider chat started at (\d{4}-\d\d-\d\d \d\d:\d\d:\d\d)/g;
const MAX_DEPTH = 3;

export interface AiderSource extends Source {
  /** In the machine's own time zone. */
  startedAt: string;
  /** Its bytes in the file. */
  from: number;
  to: number;
}

/** A root is a history file, a project, or a folder of projects. */
export function list(root: string): Listing<AiderSource> {
  if (statSync(root).isFile()) return { sources: sessionsIn(root), problems: [] };
  const { files, problems } = walkFiles(root, {
    enter: (folders) => folders.length <= MAX_DEPTH && !/^(\.|node_modules$)/.test(folders.at(-1) ?? ''),
    accept: (name) => name === HISTORY_FILE,
  });
  return { sources: files.flatMap(({ path }) => sessionsIn(path)), problems };
}

export function textFiles({ path }: Source): string[] {
  return [path];
}

function sessionsIn(path: string): AiderSource[] {
  const bytes = readFileSync(path);
  // In Latin-1, a character's index is its byte offset.
  const headings = [...bytes.toString('latin1').matchAll(HEADING)];
  return headings.map(({ index: from, 1: startedAt = '' }, at) => {
    const to = headings[at + 1]?.index ?? bytes.length;
    // aider gives a session no id. This one stays the same while the file grows, and when the project is moved.
    const id = hashOf(`${basename(dirname(path))} ${startedAt}`);
    return { id, path, fingerprint: hashOf(bytes.subarray(from, to)), startedAt, from, to };
  });
}

function hashOf(content: string | Buffer): string {
  return createHash('sha256').update(content).digest('hex').slice(0, 16);
}
