import { ConferError, type FindSessionInput, type Session } from '@confer/protocol';
import { resolve } from '@confer/resolver';
import type { Catalog } from '../catalog/load.js';
import { ambiguity, candidateOf, findSession, present } from '../catalog/references.js';
import { isAt, splitReference } from './source.js';
import type { World } from './world.js';

const TIERS = ['id', 'id-prefix', 'name', 'name-substring'];

/** The one session that a reference means, here or elsewhere. */
export async function locate(world: World, input: FindSessionInput): Promise<Session> {
  const { sessions, miss } = await bestMatches(world, input);
  const [only, other] = sessions;
  if (only && !other) return only;
  if (only) throw ambiguity(input.session, sessions.map(candidateOf));
  const hint = [miss?.hint, ...world.warnings].filter(Boolean).join('; ') || undefined;
  throw new ConferError('not_found', miss?.message ?? `no session matches "${input.session}"`, {
    hint,
    candidates: miss?.candidates,
  });
}

export async function bestMatches(
  world: World,
  input: FindSessionInput,
): Promise<{ sessions: Session[]; miss?: ConferError }> {
  const { kind, id, place } = splitReference(input.session);
  const isHere = place !== undefined && isAt(world.elsewhere.self, place);
  const reference = isHere ? [kind, id].filter(Boolean).join(':') : input.session;
  const { sessions: own = [], miss } = world.catalog ? ownMatches(world.catalog, reference) : {};
  const others = await world.ask((elsewhere) => elsewhere.candidates({ except: world.except, ...input }));

  const tierOf = ({ sessionId, name }: Session): number => {
    if (sessionId.startsWith(id)) return sessionId === id ? 0 : 1;
    const byName = resolve(input.session, [name], { id: () => [], name: (text) => text });
    // What matched by neither did so by its agent's own id.
    return byName.status === 'found' ? TIERS.indexOf(byName.tier) : 0;
  };
  const all = world.joined(own, others ?? []);
  const best = Math.min(...all.map(tierOf));
  const sessions = all.filter((session) => tierOf(session) === best);
  // The prefixes that this machine prints are unique only here, and must work when pasted.
  const ownIds = new Set(sessions.flatMap(({ remote, sessionId }) => (remote ? [] : sessionId)));
  return {
    sessions: best === 1 && ownIds.size > 0 ? sessions.filter(({ sessionId }) => ownIds.has(sessionId)) : sessions,
    miss,
  };
}

function ownMatches(catalog: Catalog, reference: string): { sessions?: Session[]; miss?: ConferError } {
  try {
    return { sessions: [present(catalog, findSession(catalog, reference))] };
  } catch (error) {
    if (!ConferError.is(error)) throw error;
    if (error.code !== 'ambiguous') return { miss: error };
    const keys = new Set(error.candidates?.map(({ kind, sessionId }) => `${kind}:${sessionId}`));
    return {
      sessions: catalog.entries
        .filter(({ kind, id }) => keys.has(`${kind}:${id}`))
        .map((entry) => present(catalog, entry)),
    };
  }
}
