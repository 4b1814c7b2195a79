import { within } from '@confer/host';
import { ConferError, type Except, type Session } from '@confer/protocol';
import { MIN_PREFIX_LENGTH } from '@confer/resolver';
import { parseSessionKey } from '@confer/store';
import { type Catalog, loadCatalog } from '../catalog/load.js';
import { type Context, withRepair } from '../context.js';
import { type Elsewhere, qualified } from './source.js';

/** This machine's sessions and those elsewhere, for one operation. */
export class World {
  readonly warnings: string[] = [];
  /** The same context, without what is elsewhere. */
  readonly local: Context;
  readonly #ownIds: Set<string>;

  static async of(context: Context): Promise<World> {
    const catalog = context.visitor ? undefined : await withRepair(context, () => loadCatalog(context));
    return new World(context, (await context.elsewhere?.()) as Elsewhere, catalog);
  }

  constructor(
    context: Context,
    readonly elsewhere: Elsewhere,
    /** Undefined for a visitor, who sees nothing of this machine. */
    readonly catalog: Catalog | undefined,
  ) {
    this.local = { ...context, elsewhere: undefined };
    const forgotten = [...(catalog?.marks ?? [])].flatMap(([key, mark]) =>
      mark.forgottenWith ? parseSessionKey(key).id : [],
    );
    this.#ownIds = new Set([
      ...(catalog?.entries ?? []).flatMap(({ id, nativeId = id }) => [id, nativeId]),
      ...forgotten,
    ]);
  }

  /** The pushed copies of the sessions that are here too. No id of an unshared session is given away. */
  get except(): Except | undefined {
    const { origin, folders } = this.elsewhere.self;
    const isShared = within(folders);
    const ids =
      this.catalog?.entries.flatMap(({ id, facts, excluded }) => (!excluded && isShared(facts.cwd) ? id : [])) ?? [];
    return ids.length > 0 ? { origin, ids: ids.slice(0, 50_000) } : undefined;
  }

  /** A server that cannot be used costs only its part of the result. One that is too old must not pass for empty. */
  async ask<T>(question: (elsewhere: Elsewhere) => Promise<T>): Promise<T | undefined> {
    try {
      return await question(this.elsewhere);
    } catch (error) {
      const isLost = ConferError.is(error) && ['unavailable', 'unauthorized', 'limit'].includes(error.code);
      if (!isLost || !this.catalog) throw error;
      this.warnings.push(`only this machine's sessions were looked at: ${error.message}`);
      return undefined;
    }
  }

  /** Both sides' sessions with their machines, each once, under references that tell them apart. */
  joined<S extends Session>(own: readonly S[], others: readonly S[]): S[] {
    const { machine, origin, user = null } = this.elsewhere.self;
    const foreign = others.filter((session) => session.origin !== origin || !this.#ownIds.has(session.sessionId));
    const starts = new Set([...this.#ownIds].map((id) => id.slice(0, MIN_PREFIX_LENGTH)));
    const byId = new Map<string, S[]>();
    for (const session of foreign) byId.set(session.sessionId, [...(byId.get(session.sessionId) ?? []), session]);
    return [
      ...own.map((session) => {
        const [labelled, rivals] = [{ ...session, machine, origin, owner: user }, byId.get(session.sessionId)];
        return rivals ? { ...labelled, ref: qualified(labelled, rivals) } : labelled;
      }),
      ...foreign.map((session) => {
        const isTaken = starts.has(session.sessionId.slice(0, MIN_PREFIX_LENGTH)) && !session.ref.includes('/');
        return { ...session, remote: true, ref: isTaken ? qualified(session, [{ machine }]) : session.ref };
      }),
    ];
  }
}
