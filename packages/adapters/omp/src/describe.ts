import { basename } from 'node:path';
import type { Description } from '@confer/adapter-kit';
import { describeEntryTree, readEntryTreeHeader } from '@confer/adapter-kit/entry-tree';
import { formatOf } from './events.js';
import type { OmpSource } from './list.js';

export async function describe(source: OmpSource): Promise<Description | undefined> {
  const { path, parentId, archived } = source;
  const { header, before } = await readEntryTreeHeader(path);
  // The title slot is rewritten in place; the header's title goes stale after a rename.
  const slot = before.find(({ type }) => type === 'title');
  if (!slot && source.inSharedFolder) return undefined;
  const title = (slot ?? header)?.title;
  const isChosen = (slot ? slot.source : header?.titleSource) === 'user';

  const facts = { ...(await describeEntryTree(path, header, formatOf(source, false))), archived };
  facts[isChosen ? 'name' : 'title'] = title;
  if (parentId) {
    facts.parent = { id: parentId, relation: 'subagent' };
    facts.title ||= basename(path).replace(/\.jsonl(\.gz)?$/i, '');
  }
  return { facts };
}
