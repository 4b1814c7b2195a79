import { basename } from 'node:path';
import { fileSessions, folderOr, type Source } from '@confer/adapter-kit';

export interface QwenSource extends Source {
  parentId?: string;
  archived: boolean;
}

// Below each project are chats/<id>.jsonl, chats/archive/<id>.jsonl and subagents/<parent id>/agent-<id>.jsonl.
const sessions = fileSessions<QwenSource>({
  folder: (root) => folderOr(root, 'projects'),
  enter: ([, store = 'chats', , deeper]) => ['chats', 'subagents'].includes(store) && deeper === undefined,
  accept(name, [, store, inner]) {
    if (store === 'subagents') return /^agent-.+\.jsonl$/.test(name);
    const isChatFolder = store === 'chats' && (inner === undefined || inner === 'archive');
    return isChatFolder && /^[^.]+\.jsonl$/.test(name);
  },
  sourceOf({ name, path, fingerprint, folders: [, store, inner] }) {
    const stem = basename(name, '.jsonl');
    if (store === 'chats') return { id: stem, path, fingerprint, archived: inner === 'archive' };
    return { id: stem.slice('agent-'.length), path, fingerprint, archived: false, parentId: inner };
  },
});

export const { list, recheck } = sessions;

export function textFiles({ path }: Source): string[] {
  return [path];
}
