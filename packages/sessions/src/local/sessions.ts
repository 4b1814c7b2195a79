import { ConferError, type Session } from '@confer/protocol';
import type { ListedSession, ListingQueries } from '@confer/store';
import { recheck } from '../catalog/discovery.js';
import type { Entry } from '../catalog/entry.js';
import { type Catalog, loadCatalog, loadOne } from '../catalog/load.js';
import { Survey } from '../catalog/survey.js';
import type { Context } from '../context.js';
import { overlay } from '../listing/overlay.js';
import { present } from '../listing/present.js';
import { type Refreshed, refreshUnlessDone } from '../listing/refresh.js';
import { asListed, rowsOf } from '../listing/rows.js';
import { findNearMisses, matchIds, matchNames, onlyMatch, splitReference, type Table } from '../references.js';
import type { Resolution } from '../source.js';
import { findForgotten } from './forgotten.js';

/** This machine's sessions, for one operation. It refreshes the listing at most once, and not at all for a whole id. */
export class LocalSessions {
  #refreshed: Promise<Refreshed> | undefined;
  #survey: Survey;
  /** What was behind each session that was given out, by kind and id. */
  readonly #shown = new Map<string, ListedSession>();
  readonly #entries = new Map<string, Entry>();

  constructor(readonly context: Context) {
    this.#survey = new Survey(context);
  }

  get survey(): Survey {
    return this.#survey;
  }

  refreshed(): Promise<Refreshed> {
    this.#refreshed ??= refreshUnlessDone(this.context).then((refreshed) => {
      this.#survey = refreshed.survey;
      return refreshed;
    });
    return this.#refreshed;
  }

  /** All sessions, with the names and directories of the excluded ones. It takes a look at each of those. */
  async withExcluded(): Promise<ListingQueries> {
    const { sessions } = await this.refreshed();
    const excluded = await this.#unredacted(await sessions.find({ isExcluded: true }));
    return overlay(
      sessions,
      excluded.map((session) => ({ key: session.key, session })),
    );
  }

  async present(sessions: readonly ListedSession[], among?: ListingQueries): Promise<Session[]> {
    const named = await this.#unredacted(sessions);
    for (const session of named) this.#shown.set(`${session.kind}:${session.id}`, session);
    return present(among ?? (await this.refreshed()).sessions, named);
  }

  /** `session` is one that was given out here. */
  listed({ kind, sessionId }: Session): ListedSession {
    const listed = this.#shown.get(`${kind}:${sessionId}`);
    if (listed) return listed;
    throw new ConferError('not_found', `${sessionId} is not a session of this machine`);
  }

  async entry(session: Session): Promise<Entry> {
    const entry = await this.#loadEntry(this.listed(session));
    if (entry) return entry;
    throw new ConferError('not_found', `session ${session.sessionId} was removed just now`);
  }

  /** The one session that a reference means. With `exact`, a part of a name is not enough. */
  async find(reference: string, options?: { exact?: boolean }): Promise<Session> {
    return onlyMatch(await this.resolve(reference), reference, options);
  }

  async resolve(reference: string): Promise<Resolution> {
    const known = await this.#findByWholeId(reference);
    if (known)
      return { matches: [known], nearMisses: [], warnings: this.#warningsAbout([known], this.#survey.warnings) };

    const { sessions, warnings } = await this.refreshed();
    const byId = await this.present(await matchIds(asTable(sessions), reference));
    if (byId.length > 0) return { matches: byId, nearMisses: [], warnings: this.#warningsAbout(byId, warnings) };

    // An id that was forgotten must not fall through to a name that happens to quote it.
    const isForgotten = findForgotten(await this.#survey.marks(), reference).length > 0;
    if (isForgotten) return { matches: [], nearMisses: [], isForgotten, warnings };

    const named = asTable(await this.withExcluded());
    const byName = await matchNames(named, reference);
    const nearMisses = byName.length > 0 ? [] : await findNearMisses(named, reference);
    return { matches: await this.present(byName), nearMisses: await this.present(nearMisses), warnings };
  }

  /** By Confer's id or the agent's. */
  async byId(id: string): Promise<Session | undefined> {
    if (id === '') return undefined;
    const known = await this.#findByWholeId(id);
    if (known) return known;
    const { sessions } = await this.refreshed();
    return (await this.present(await sessions.find({ ids: [id] }, { limit: 1 })))[0];
  }

  /** A session that the stored listing knows by this whole id, as it is now. It costs that session alone. */
  async #findByWholeId(reference: string): Promise<Session | undefined> {
    const { listing } = this.context.store;
    const { kind, id, place } = splitReference(reference);
    if (!listing || this.#refreshed || place !== undefined) return undefined;
    if (!(await listing.state())) return undefined;
    const [stored, rival] = await listing.find({ ids: [id], kinds: kind === undefined ? undefined : [kind] });
    if (!stored || rival) return undefined;
    const entry = await this.#loadEntry(stored);
    if (!entry) return undefined;
    const session = asListed(entry);
    return (await this.present([session], overlay(listing, [{ key: session.key, session }])))[0];
  }

  async #loadEntry(session: ListedSession): Promise<Entry | undefined> {
    const { key, kind } = session;
    if (!this.#entries.has(key)) {
      const original = this.#survey.hasDiscovered(kind) ? undefined : await recheck(this.context, session);
      this.#remember(original ? await loadOne(this.#survey, key, original) : await loadCatalog(this.#survey, [key]));
    }
    return this.#entries.get(key);
  }

  /** The names and directories of excluded sessions are not stored, so they are read when they are needed. */
  async #unredacted(sessions: readonly ListedSession[]): Promise<readonly ListedSession[]> {
    const keys = sessions.flatMap(({ key, isRedacted }) => (isRedacted ? key : []));
    if (keys.length === 0) return sessions;
    const named = new Map(rowsOf(await loadCatalog(this.#survey, keys)).map(({ key, session }) => [key, session]));
    return sessions.map((session) => named.get(session.key) ?? session);
  }

  #remember({ entries }: Catalog): void {
    for (const entry of entries) this.#entries.set(entry.key, entry);
  }

  /** An id means one session whatever else is wrong. Only its own agent's trouble matters, where that hides it. */
  #warningsAbout(matches: readonly Session[], warnings: readonly string[]): string[] {
    const hidden = matches.filter((session) => this.listed(session).path === undefined);
    return warnings.filter((warning) => hidden.some(({ kind }) => warning.startsWith(`${kind}:`)));
  }
}

function asTable(sessions: ListingQueries): Table<ListedSession> {
  return {
    find: (filter, limit) => sessions.find(filter, { limit }),
    identify: ({ key, id, nativeId, facts }) => ({ key, id, nativeId, name: facts.name }),
    // Only a merged source knows this machine's name.
    isAt: () => false,
  };
}
