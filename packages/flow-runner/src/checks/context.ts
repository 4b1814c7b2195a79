// Beckn's `context`: that it is whole, and says the same throughout a run.
import { shorten, valueAt } from '@confer/host';
import type { FlowContext } from '../context.js';
import type { Located } from '../journal/session.js';
import { acceptedCalls, isOnOrigin, knownIdOf } from '../payload/parties.js';
import { textAt } from '../payload/paths.js';
import { isCoreOne } from '../published/payload.js';
import type { Problem } from './problems.js';

const ALWAYS = ['domain', 'action', 'transaction_id', 'message_id', 'timestamp', 'bap_id', 'bap_uri'];
const OF_THE_SELLER = ['bpp_id', 'bpp_uri'];
const IN_CORE_ONE = ['core_version', 'country', 'city'];
const IN_CORE_TWO = ['version', 'location.country.code', 'location.city.code'];

/** `version` is that of a published build. Beckn itself requires no field, so in other flows a gap only warns. */
export function lackingFields(payload: unknown, action: string, version: string | undefined): Problem[] {
  const names = [...ALWAYS, ...(action === 'search' ? [] : OF_THE_SELLER)];
  if (version) names.push(...(isCoreOne(version) ? IN_CORE_ONE : IN_CORE_TWO));
  return names
    .filter((name) => !textAt(payload, `context.${name}`))
    .map((name) => ({
      code: 'CONTEXT_MISSING',
      json_path: `$.context.${name}`,
      message: 'is required, as text',
      fails: Boolean(version),
    }));
}

/** `isFromAnySeller` is for a further reply to a search. */
export function changedFields(
  context: FlowContext,
  located: Located,
  payload: unknown,
  isFromAnySeller: boolean,
): Problem[] {
  const version = agreedValue(located, 'version');
  const expected = {
    domain: agreedValue(located, 'domain'),
    core_version: version,
    version,
    bap_id: knownIdOf(context, located, 'BAP'),
    bpp_id: isFromAnySeller ? undefined : knownIdOf(context, located, 'BPP'),
  };
  return Object.entries(expected).flatMap(([name, value]) => {
    const given = valueAt(payload, ['context', name]) ?? value;
    if (value === undefined || given === value) return [];
    const message = `is ${shorten(JSON.stringify(given), 100)}, and must be "${shorten(value, 100)}" throughout`;
    return { code: 'CONTEXT_MISMATCH', json_path: `$.context.${name}`, message };
  });
}

/** A definition of the user's own may send another domain or version than its build is listed under. */
function agreedValue({ session, run, attempt }: Located, name: 'domain' | 'version'): string | undefined {
  if (run.flow.published) return session.view.build[name];
  const calls = acceptedCalls(attempt).filter(({ facts }) => facts?.[name]);
  const sent = run.flow.build ? calls.findLast(({ direction }) => direction === 'outbound') : undefined;
  return (sent ?? calls[0])?.facts?.[name];
}

export function foreignUri({ session }: Located, payload: unknown): Problem[] {
  const { subscriber_url: registered, type } = session.view.np;
  const path = `context.${type.toLowerCase()}_uri`;
  const given = textAt(payload, path);
  if (!given || isOnOrigin(given, registered)) return [];
  const message = `is not on the participant's registered origin, so Confer goes on calling ${registered}`;
  return [{ code: 'FOREIGN_URI', json_path: `$.${path}`, message, fails: false }];
}
