import { type Description, findLatest, type Json, maybeText } from '@confer/adapter-kit';
import { describeEntryTree, readEntryTreeHeader } from '@confer/adapter-kit/entry-tree';
import * as z from 'zod';
import { format } from './events.js';
import type { PiSource } from './list.js';

const LATEST = {
  info: { marker: 'session_info"', schema: z.object({ type: z.literal('session_info'), name: maybeText }) },
};

export async function describe({ path, parentId }: PiSource, checkpoint?: Json): Promise<Description | undefined> {
  const { header, before } = await readEntryTreeHeader(path);
  // Descendants of pi honour the same directory variable. pi itself puts nothing before the header.
  if (header && before.length > 0) return undefined;
  const found = await findLatest(path, LATEST, checkpoint);
  const facts = await describeEntryTree(path, header, format);
  if (parentId) {
    facts.parent = { id: parentId, relation: 'subagent' };
    facts.firstPrompt = facts.firstPrompt?.replace(/^Task: /, '');
  }
  return { facts: { ...facts, name: found.latest.info?.name }, checkpoint: found.checkpoint };
}
