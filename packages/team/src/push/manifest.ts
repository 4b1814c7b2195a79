import { within } from '@confer/host';
import { type Manifest, manifestSchema, removedSchema } from '@confer/protocol';
import type { Client } from '../client.js';

const SESSIONS_PER_REQUEST = 500;

export type Known = Manifest['sessions'][number];

export const identityOf = ({ kind, id }: { kind: string; id: string }): string => `${kind}:${id}`;

/** What the server has from this machine, by `identityOf`. Only the server knows, so nothing is kept here. */
export async function loadManifest(client: Client, origin: string): Promise<Map<string, Known>> {
  const known = new Map<string, Known>();
  for (let after: number | null = 0; after !== null; ) {
    const page: Manifest = await client.call('pushManifest', { origin, after }, manifestSchema);
    for (const session of page.sessions) known.set(identityOf(session), session);
    after = page.next;
  }
  return known;
}

export async function withdraw(client: Client, origin: string, all: readonly Known[]): Promise<void> {
  for (let at = 0; at < all.length; at += SESSIONS_PER_REQUEST) {
    const sessions = all.slice(at, at + SESSIONS_PER_REQUEST).map(({ kind, id }) => ({ kind, id }));
    await client.call('withdrawSessions', { origin, sessions }, removedSchema);
  }
}

/** The sessions that were forgotten, and all in these folders, also where this machine no longer has them. */
export function unwanted(
  known: Map<string, Known>,
  isForgotten: (kind: string, id: string) => boolean,
  folders: readonly string[],
): Known[] {
  const isInside = within(folders);
  return [...known.values()].filter(
    ({ kind, id, nativeId = id, cwd, removed }) =>
      !removed && (isForgotten(kind, id) || isForgotten(kind, nativeId) || isInside(cwd)),
  );
}
