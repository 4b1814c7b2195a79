import type {
  Family,
  FindSessionInput,
  ListInput,
  ListOutput,
  SearchInput,
  SearchOutput,
  Session,
} from '@confer/protocol';
import type { Conversation } from '../conversation/open.js';

/** This machine, as others know it. */
export interface Self {
  machine: string;
  origin: string;
  /** The directories whose sessions it has pushed. */
  folders: readonly string[];
  /** Who it is there, once that is known. */
  user?: string;
}

/** Sessions that are not in this machine's files: those pushed to this store, or those of a server. */
export interface Elsewhere {
  self: Self;
  list(input: ListInput): Promise<ListOutput>;
  search(input: SearchInput): Promise<SearchOutput>;
  /** All that match the reference in its best tier. */
  candidates(input: FindSessionInput): Promise<Session[]>;
  open(session: Session): Promise<Pick<Conversation, 'messages'> & { total: number }>;
  family(session: Session): Promise<Family>;
}

/** Means this session and no other, on any machine. */
export function exactReference({ kind, sessionId, owner, origin }: Session): string {
  return `${kind}:${sessionId}@${owner ?? ''}/${origin}`;
}

/** Means this session among those of the machine that has it. */
export function localReference({ ref, kind, sessionId }: Session): string {
  return ref.startsWith(`${kind}:`) ? `${kind}:${sessionId}` : sessionId;
}

/** `[kind:]id[@machine]`. Whether the text is that, or a name, shows only when it is looked up. */
export function splitReference(reference: string): { kind?: string; id: string; place?: string } {
  const [, kind, id = '', place] = /^(?:([a-z][\w-]*):)?([^@]*)(?:@(\S+))?$/s.exec(reference.trim()) ?? [];
  return { kind, id, place };
}

export function isAt(
  { machine, owner, origin }: Pick<Session, 'machine' | 'owner' | 'origin'>,
  place: string,
): boolean {
  const [user, own] = place.split('/');
  return own === undefined
    ? machine?.toLowerCase() === place.toLowerCase()
    : own === origin && (!owner || !user || user === owner);
}

/** A reference that tells a session from others with its id. */
export function qualified(session: Session, rivals: readonly Pick<Session, 'machine'>[]): string {
  const { ref, machine = '', owner, origin } = session;
  const place = rivals.some((rival) => rival.machine?.toLowerCase() === machine.toLowerCase())
    ? `${owner ?? ''}/${origin}`
    : machine;
  return `${ref.split('@')[0]}@${place}`;
}
