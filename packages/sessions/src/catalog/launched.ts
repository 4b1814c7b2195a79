import type { Mark } from '@confer/store';
import type { LaunchedSession } from '../context.js';
import { localKey } from './discovery.js';
import type { Entry } from './entry.js';

export function launchedKey({ kind, id, nativeId = id }: LaunchedSession): string {
  return localKey(kind, nativeId);
}

/** Lists each launched session once: under Confer's id, in place of the agent's own entry where there is one. */
export function addLaunched(
  entries: Map<string, Entry>,
  launched: readonly LaunchedSession[],
  marks: Map<string, Mark>,
): void {
  for (const session of launched) {
    const { id, kind, name, parentId, nativeId, cwd, createdAt } = session;
    const key = launchedKey(session);
    const mark = { ...marks.get(localKey(kind, id)), ...marks.get(key) };
    if (mark.forgottenWith) continue;
    const found = entries.get(key);
    const unreadable = nativeId ? `${kind} has not saved it` : `its id in ${kind} is not known yet`;
    const facts = { ...(found?.facts ?? { cwd, updatedAt: createdAt, unreadable }), name, isTitled: true, createdAt };
    const parent = parentId ? { id: parentId, relation: 'spawned' as const } : undefined;
    const base = found ?? { key, kind, revision: '', original: undefined, kept: undefined, excluded: false };
    entries.set(key, { ...base, id, nativeId, mark, facts: { ...facts, parent } });
  }
}
