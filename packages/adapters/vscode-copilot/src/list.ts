import { join, parse } from 'node:path';
import { type FoundFile, folderOr, type Listing, type Source, walkFiles } from '@confer/adapter-kit';

/** Best first: the editor's log of changes, its older document, and the extension's own events, which lack tool output. */
const FORMS = ['changes', 'document', 'events'] as const;

const SESSION_FOLDER =
  /^(workspaceStorage\/[^/]+\/(chatSessions|github\.copilot-chat\/transcripts)|globalStorage\/emptyWindowChatSessions)$/i;
const ON_THE_WAY = /^(workspaceStorage(\/[^/]+(\/github\.copilot-chat)?)?|globalStorage)$/i;

export interface ChatSource extends Source {
  form: (typeof FORMS)[number];
  /** Names the folder that the window had open. */
  workspaceFile?: string;
}

export function list(root: string): Listing<ChatSource> {
  const userFolder = folderOr(root, 'User');
  const { files, problems } = walkFiles(userFolder, {
    enter: (folders) => [ON_THE_WAY, SESSION_FOLDER].some((pattern) => pattern.test(folders.join('/'))),
    accept: (name, folders) => /\.jsonl?$/.test(name) && SESSION_FOLDER.test(folders.join('/')),
  });
  const sources = files.map((file) => sourceOf(file, userFolder));
  return { sources: sources.sort((a, b) => FORMS.indexOf(a.form) - FORMS.indexOf(b.form)), problems };
}

export function textFiles({ path }: Source): string[] {
  return [path];
}

function sourceOf({ name, path, fingerprint, folders }: FoundFile, userFolder: string): ChatSource {
  const [storage = '', workspace = ''] = folders;
  const source: ChatSource = { id: parse(name).name, path, fingerprint, form: 'changes' };
  if (name.endsWith('.json')) source.form = 'document';
  if (folders.at(-1) === 'transcripts') source.form = 'events';
  if (storage === 'workspaceStorage') source.workspaceFile = join(userFolder, storage, workspace, 'workspace.json');
  return source;
}
