import type { LogPart } from '@confer/adapter-kit';
import type { CodexSource } from './list.js';
import { type CodexRecord, type Header, readHeader } from './records.js';
import { knownThreads, type Rollout, type Threads } from './rollouts.js';

type Base = NonNullable<Header['history_base']>;

export interface Lineage {
  /** Oldest first: a fork or a rewind holds no copy of its history, only a pointer into an earlier file. */
  parts: LogPart<CodexRecord>[];
  header: Header | undefined;
  /** The thread whose file is needed and gone. */
  missing?: string;
}

export async function lineageOf({ root, path }: CodexSource): Promise<Lineage> {
  const header = await readHeader(path);
  const parts: LogPart<CodexRecord>[] = [{ path }];
  const visited = new Set([path]);
  for (let child = header; child?.history_base; ) {
    const base = child.history_base;
    const parent = await findBase(await knownThreads(root), base, child, visited);
    if (!parent) return { parts, header, missing: base.thread_id };
    visited.add(parent.path);
    parts.unshift({ path: parent.path, endsAt: (record, offset) => isBeyond(base, record, offset) });
    child = parent.header;
  }
  return { parts, header };
}

/** The base names a rewind's file, or a thread: then it means the file that held the bound when the child began. */
async function findBase(
  threads: Threads,
  base: Base,
  child: Header,
  visited: Set<string>,
): Promise<{ path: string; header: Header | undefined } | undefined> {
  const named = (): Rollout[] => [...threads.values()].flat().filter(({ rolloutId }) => rolloutId === base.thread_id);
  for (const { path } of threads.get(base.thread_id) ?? named()) {
    if (visited.has(path)) continue;
    const header = await readHeader(path).catch(() => undefined);
    if (!isRewind(header) || heldBound(header, base, child)) return { path, header };
  }
  return undefined;
}

/** A fork's base is the thread that it was forked from. Any other base is an earlier file of the same thread. */
function isRewind(header: Header | undefined): header is Header {
  return header?.history_base !== undefined && header.history_base.thread_id !== header.forked_from_id;
}

/** Whether a rewind's file was there when the child began, and has records of its own before the child's bound. */
function heldBound(rewind: Header, base: Base, child: Header): boolean {
  if (rewind.timestamp !== undefined && child.timestamp !== undefined && rewind.timestamp > child.timestamp)
    return false;
  const startsAt = rewind.history_base?.end_ordinal_exclusive ?? 0;
  return startsAt < (base.end_ordinal_exclusive ?? Infinity);
}

// Ordinals come first because, unlike offsets, they survive a change of line endings.
function isBeyond(base: Base, { ordinal }: CodexRecord, offset: number): boolean {
  if (ordinal !== undefined && base.end_ordinal_exclusive !== undefined) return ordinal >= base.end_ordinal_exclusive;
  return offset >= (base.end_byte_offset ?? Infinity);
}

export async function textFiles(source: CodexSource): Promise<string[]> {
  const { parts } = await lineageOf(source);
  return parts.map(({ path }) => path);
}
