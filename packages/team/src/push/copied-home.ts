// A home that is copied to a second machine takes its origin along. That is right after a move: the new machine goes on
// where the old one stopped. But if both go on, each would overwrite the other's sessions.
//
// So every write carries a stamp of the place where the home lies, and a home remembers all stamps that it has had.
// A copy knows the stamps of its original, but the original does not know the copy's. A home that finds an unknown
// stamp under its origin therefore leaves that origin to the copy, and takes a new one on that server.
import { createHash } from 'node:crypto';
import { existsSync, statSync } from 'node:fs';
import { hostname } from 'node:os';
import { dirname } from 'node:path';
import type { Context } from '@confer/sessions';
import type { Client } from '../client.js';
import { readSharing, selfOf, sharingPath, updateSharing } from '../sharing.js';
import { type Known, loadManifest } from './manifest.js';
import { STAMP_LENGTH, stampIn } from './marks.js';

/** What a server has from this machine, under one origin. */
export interface Pushed {
  origin: string;
  known: Map<string, Known>;
}

const hexDigest = (...parts: unknown[]): string => createHash('sha256').update(parts.join('\0')).digest('hex');

/** A stamp that changes needlessly does no harm, so it takes in all that a copy might differ in. */
export function takeStamp(context: Context): string {
  const folder = dirname(sharingPath(context));
  const stamp = hexDigest(hostname(), folder, statSync(folder).ino).slice(0, STAMP_LENGTH);
  const { stamps = [] } = readSharing(context);
  if (!stamps.includes(stamp)) updateSharing(context, { stamps: [...stamps, stamp] });
  return stamp;
}

/** What this machine is to push on top of. With `hasLeft`, it has just left its origin to a copy. */
export async function loadPushed(
  context: Context,
  client: Client,
  { dryRun = false },
): Promise<Pushed & { hasLeft: boolean }> {
  const { origin } = selfOf(context, client.url);
  const known = await loadManifest(client, origin);
  const found = new Set([...known.values()].flatMap(({ revision }) => stampIn(revision) ?? []));
  // Without its file, a home cannot know its own earlier stamps.
  if (!existsSync(sharingPath(context))) {
    if (!dryRun) updateSharing(context, { stamps: [...found] });
    return { origin, known, hasLeft: false };
  }

  const { stamps = [], origins = {} } = readSharing(context);
  if ([...found].every((stamp) => stamps.includes(stamp))) return { origin, known, hasLeft: false };
  if (dryRun) return { origin, known: new Map(), hasLeft: true };
  const next = hexDigest(origin, takeStamp(context)).slice(0, origin.length);
  updateSharing(context, { origins: { ...origins, [client.url]: [next, ...(origins[client.url] ?? [origin])] } });
  return { origin: next, known: await loadManifest(client, next), hasLeft: true };
}

/** What this machine pushed under the origins that it has left, and no copy has written to since. */
export async function loadLeftBehind(context: Context, client: Client): Promise<Pushed[]> {
  const { stamps = [], origins } = readSharing(context);
  const isOwn = ({ revision }: Known): boolean => {
    const stamp = stampIn(revision);
    return stamp === undefined || stamps.includes(stamp);
  };
  const left: Pushed[] = [];
  for (const origin of origins?.[client.url]?.slice(1) ?? []) {
    const all = [...(await loadManifest(client, origin))];
    left.push({ origin, known: new Map(all.filter(([, session]) => !session.removed && isOwn(session))) });
  }
  return left;
}
