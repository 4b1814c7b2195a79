// Two machines can hold sessions with one id. References then say whose is meant: `<id>@<machine>`, or
// `<id>@<owner>/<origin>` where two machines also have one name.

import type { Session } from '@confer/protocol';
import { MIN_PREFIX_LENGTH } from '@confer/resolver';

/** This machine, as others know it. */
export interface Self {
  machine: string;
  origin: string;
  /** The directories whose sessions it has pushed. */
  folders: readonly string[];
  /** Who it is there, once that is known. */
  user?: string;
  /** Who asks, on a machine that is itself the server. */
  caller?: string;
}

type Whereabouts = Pick<Session, 'machine' | 'owner' | 'origin'>;

/** The shortest reference that an id can have. Only ids that share it need telling apart. */
export function startOf(id: string): string {
  return id.slice(0, MIN_PREFIX_LENGTH);
}

/** Means this session and no other, on any machine. */
export function exactReference({ kind, sessionId, owner, origin }: Session): string {
  return `${kind}:${sessionId}@${owner ?? ''}/${origin}`;
}

/** Means this session among those of the machine that has it. */
export function localReference({ ref, kind, sessionId }: Session): string {
  return ref.startsWith(`${kind}:`) ? `${kind}:${sessionId}` : sessionId;
}

/** Whether `place`, the part of a reference after the at sign, names this machine. */
export function isAt({ machine, owner, origin }: Whereabouts, place: string): boolean {
  const [user, namedOrigin] = place.split('/');
  if (namedOrigin === undefined) return machine?.toLowerCase() === place.toLowerCase();
  const isSameUser = !owner || !user || user === owner;
  return namedOrigin === origin && isSameUser;
}

/** A reference that tells a session from others with its id. */
export function qualifiedReference(session: Session, rivals: readonly Pick<Session, 'machine'>[]): string {
  const { ref, machine = '', owner, origin } = session;
  const sharesItsName = rivals.some((rival) => rival.machine?.toLowerCase() === machine.toLowerCase());
  const place = sharesItsName ? `${owner ?? ''}/${origin}` : machine;
  return `${ref.split('@')[0]}@${place}`;
}
