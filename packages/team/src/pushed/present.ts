import type { Relative } from '@confer/protocol';
import { shortestPrefixes } from '@confer/resolver';
import { type Context, extraFactsOf } from '@confer/sessions';
import type { PushedSession } from '@confer/store';
import { qualifiedReference, startOf } from '../sources/machines.js';
import { visible } from './visible.js';

/** Pushed sessions as results show them, each under the shortest reference that means it alone. */
export async function presentPushed(context: Context, sessions: readonly PushedSession[]): Promise<Relative[]> {
  if (sessions.length === 0) return [];
  const { pushed } = context.shared;
  const ids = sessions.map(({ id }) => id);
  const [neighbours, namesakes, maySee] = await Promise.all([
    visibleNeighbours(context, ids),
    pushed.find({ ...visible(context), ids }),
    visibleRelatives(context, sessions),
  ]);
  const prefixes = shortestPrefixes([...new Set([...ids, ...neighbours])]);
  return sessions.map((stored) => {
    const { key, id, kind, name, archived, cwd, parent, updatedAt, machine, owner, origin } = stored;
    const rivals = namesakes.filter((other) => other.id === id && other.key !== key);
    const prefix = prefixes.get(id) ?? id;
    const needsKind = rivals.some((rival) => rival.kind !== kind);
    const session: Relative = {
      sessionId: id,
      ref: needsKind ? `${kind}:${prefix}` : prefix,
      name,
      kind,
      archived,
      kept: false,
      cwd: cwd ?? null,
      parentSessionId: maySee(parent?.id) ? (parent?.id ?? null) : null,
      relation: parent?.relation ?? null,
      updatedAt: updatedAt ?? null,
      ...extraFactsOf(maySee(stored.continuedFromId) ? stored : { ...stored, continuedFromId: undefined }),
      machine,
      owner,
      origin,
      remote: true,
    };
    return rivals.length > 0 ? { ...session, ref: qualifiedReference(session, rivals) } : session;
  });
}

/** Ids that these must be told apart from. The length of a short id must not betray one in another project. */
async function visibleNeighbours(context: Context, ids: readonly string[]): Promise<string[]> {
  const { pushed } = context.shared;
  const neighbours = await pushed.neighbours(ids);
  if (!context.visitor?.place) return neighbours;

  // Only where some other id has the same start can a longer prefix be needed.
  const given = new Set(ids);
  const starts = new Set(ids.map(startOf));
  const otherStarts = new Set(neighbours.filter((id) => !given.has(id)).map(startOf));
  const shared = [...otherStarts].filter((start) => starts.has(start));
  const alike: string[] = [];
  for (const idPrefix of shared) {
    for (const { id, nativeId = id } of await pushed.find({ ...visible(context), idPrefix })) alike.push(id, nativeId);
  }
  return alike;
}

/** Tells whether the caller may learn the id of a session's parent, or of the one that it carries on. */
async function visibleRelatives(
  context: Context,
  sessions: readonly PushedSession[],
): Promise<(id: string | undefined) => boolean> {
  if (!context.visitor?.place) return () => true;
  const ids = sessions
    .flatMap(({ parent, continuedFromId }) => [parent?.id, continuedFromId])
    .filter((id) => id !== undefined);
  const found = ids.length > 0 ? await context.shared.pushed.find({ ...visible(context), ids }) : [];
  const seen = new Set(found.flatMap(({ id, nativeId = id }) => [id, nativeId]));
  return (id) => id !== undefined && seen.has(id);
}
