import type { SavedUsage, Session } from '@confer/protocol';
import type { SessionFacts } from '@confer/store';

/** What a report needs to know of a session. */
export interface UsageSubject extends Pick<SessionFacts, 'cwd' | 'parent' | 'createdAt' | 'updatedAt'> {
  key: string;
  /** Its machine. Ids mean something only among the sessions of one agent on one machine. */
  origin?: string;
  kind: string;
  id: string;
  nativeId?: string;
}

/** Where a source's sessions and their calls come from. */
export interface UsageLedger<S extends UsageSubject> {
  withIds(ids: string[]): Promise<S[]>;
  subagentsOf(ids: string[]): Promise<S[]>;
  /** By key. */
  usageOf(sessions: S[]): Promise<Map<string, SavedUsage | undefined>>;
  present(sessions: S[]): Promise<Session[]>;
}

/** Some sessions, linked to their parents and originals. */
export class Tree<S extends UsageSubject> {
  readonly sessions: S[] = [];
  readonly #byId = new Map<string, S>();

  constructor(sessions: readonly S[]) {
    this.#add(sessions);
  }

  async addSubagents(ledger: UsageLedger<S>): Promise<void> {
    for (let generation = [...this.sessions]; generation.length > 0; ) {
      const found = await ledger.subagentsOf(generation.flatMap(idsOf));
      generation = this.#add(found.filter((session) => this.#parentOf(session)));
    }
  }

  async addAncestors(ledger: UsageLedger<S>): Promise<void> {
    for (let generation = [...this.sessions]; generation.length > 0; ) {
      const orphans = generation.filter((session) => parentIdOf(session) && !this.#parentOf(session));
      const wanted = new Set(orphans.map((session) => identityOf(session, parentIdOf(session))));
      const found = orphans.length > 0 ? await ledger.withIds(orphans.map(parentIdOf)) : [];
      generation = this.#add(
        found.filter((session) => idsOf(session).some((id) => wanted.has(identityOf(session, id)))),
      );
    }
  }

  /** Of two sessions that are not linked, the older comes first. */
  ancestorsFirst(): S[] {
    const depths = new Map(this.sessions.map((session) => [session, this.#lineOf(session).length]));
    const startOf = ({ createdAt, updatedAt, key }: S): string => `${createdAt} ${updatedAt} ${key}`;
    const byDepth = (a: S, b: S): number => (depths.get(a) ?? 0) - (depths.get(b) ?? 0);
    return this.sessions.toSorted((a, b) => byDepth(a, b) || (startOf(a) < startOf(b) ? -1 : 1));
  }

  /** The session that a sub-agent's usage rolls up under, and for any other session itself. It goes no higher than `limit`. */
  topOf(session: S, limit?: S): S {
    const line = this.#lineOf(session);
    return line.find((each) => each === limit || each.parent?.relation !== 'subagent') ?? line.at(-1) ?? session;
  }

  /** A session and its ancestors, nearest first. */
  #lineOf(session: S): S[] {
    const line = new Set([session]);
    // The loop also visits the parents that it adds.
    for (const each of line) line.add(this.#parentOf(each) ?? each);
    return [...line];
  }

  #parentOf(session: S): S | undefined {
    return session.parent && this.#byId.get(identityOf(session, parentIdOf(session)));
  }

  /** It gives those that were new. */
  #add(sessions: readonly S[]): S[] {
    const added = sessions.filter((session) => !this.#byId.has(identityOf(session, session.id)));
    for (const session of added) {
      this.sessions.push(session);
      for (const id of idsOf(session)) this.#byId.set(identityOf(session, id), session);
    }
    return added;
  }
}

/** A session that another has spawned shares no calls with it, and counts by itself. */
function parentIdOf({ parent }: UsageSubject): string {
  return parent?.relation === 'spawned' ? '' : (parent?.id ?? '');
}

function idsOf({ id, nativeId }: UsageSubject): string[] {
  return nativeId ? [id, nativeId] : [id];
}

function identityOf({ origin = '', kind }: UsageSubject, id: string): string {
  return `${origin}:${kind}:${id}`;
}
