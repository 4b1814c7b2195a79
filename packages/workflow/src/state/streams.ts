import { CannotWrite } from '@confer/host';
import { ConferError } from '@confer/protocol';
import type { Journal, JournalEntry, JournalRecord } from '@confer/store';
import { CONFLICT, retryOnConflict } from '@confer/store/internal';
import type { WorkflowContext } from '../context.js';
import type { Entry, EntryData } from './entries.js';
import { Tree } from './tree.js';

const PREFIX = 'tree/';

/** Records never change, so a process reads each only once. */
const seen = new WeakMap<Journal, Map<string, JournalRecord[]>>();

export const streamName = (treeId: string): string => PREFIX + treeId;

/** Undefined for a stream that is no tree's, such as a flow session's. */
export function treeIdOf(stream: string): string | undefined {
  return stream.startsWith(PREFIX) ? stream.slice(PREFIX.length) : undefined;
}

/** A tree that a decision adds to. Each entry takes effect at once, and all are saved together or not at all. */
export class Draft extends Tree {
  readonly added: JournalEntry[] = [];
  at = '';

  add<Type extends keyof EntryData>(type: Type, data: EntryData[Type]): void {
    const entry = { type, data } as Entry;
    this.apply(entry, this.at);
    this.added.push({ ...entry, key: idempotencyKey(entry) ?? `${this.id}#${this.seq}` });
  }
}

export async function loadTree({ store: { journal } }: WorkflowContext, id: string): Promise<Draft> {
  const streams = seen.get(journal) ?? new Map<string, JournalRecord[]>();
  const known = streams.get(id) ?? [];
  const records = known.concat(await journal.read(streamName(id), known.length));
  seen.set(journal, streams.set(id, records));
  const tree = new Draft(id);
  for (const record of records) tree.apply(record as Entry, record.at);
  return tree;
}

/** Lets `decide` add to the tree as it is now. When someone else got in first, it decides again. */
export function transact<T>(
  context: WorkflowContext,
  id: string,
  decide: (draft: Draft) => T,
): Promise<{ tree: Tree; result: T }> {
  return retryOnConflict<{ tree: Tree; result: T }>(async () => {
    const draft = await loadTree(context, id);
    const [seq, now] = [draft.seq, context.now()];
    draft.at = now.toISOString();
    const result = decide(draft);
    if (draft.added.length === 0) return { tree: draft, result };

    const outcome = await context.store.journal.append(streamName(id), seq, draft.added, now).catch(explain);
    if (outcome === 'appended') return { tree: draft, result };
    if (outcome === 'duplicate')
      throw new ConferError('conflict', 'that id is already in use for something else', {
        hint: 'choose a new id, or leave it out',
      });
    return CONFLICT;
  });
}

/** The entries of one type in all trees, oldest first, without reading the rest. */
export async function readEntries<Type extends keyof EntryData>(
  { store }: Pick<WorkflowContext, 'store'>,
  type: Type,
): Promise<{ treeId: string; at: string; data: EntryData[Type] }[]> {
  const records = await store.journal.ofType([type]);
  return records.flatMap(({ stream, at, data }) => {
    const treeId = treeIdOf(stream);
    return treeId === undefined ? [] : { treeId, at, data: data as EntryData[Type] };
  });
}

/** The tree that a launched session, a workflow or a message is in. */
export async function findTreeId(
  { store }: WorkflowContext,
  type: 'session' | 'workflow' | 'message',
  id: string,
): Promise<string | undefined> {
  return (await store.journal.withKey(`${type}:${id}`))?.stream.slice(PREFIX.length);
}

function idempotencyKey({ type, data }: Entry): string | undefined {
  return type === 'session' || type === 'workflow' || type === 'message' ? `${type}:${data.id}` : undefined;
}

function explain(error: unknown): never {
  if (!(error instanceof CannotWrite)) throw error;
  const hint =
    "if this is an agent's sandbox, use the MCP tool workflow_act or workflow_tell, or run the command outside it";
  throw new ConferError('unavailable', error.message, { hint, cause: error });
}
