// Who the two parties of a run are, and where the participant takes its calls.
import { shorten } from '@confer/host';
import type { Profile } from '@confer/protocol';
import type { FlowContext } from '../context.js';
import type { Attempt, Replayed } from '../journal/attempt.js';
import type { Facts, LoggedCall } from '../journal/entries.js';
import type { Located } from '../journal/session.js';
import { textAt } from './paths.js';

const MAX_FACT_CHARACTERS = 2000;

export function isBeckn(profile: Profile): boolean {
  return profile.name === 'beckn';
}

/** What later calls are made from, and checked against. */
export function factsOf(payload: unknown, profile: Profile): Facts | undefined {
  if (!isBeckn(profile)) return undefined;
  const at = (...paths: string[]): string | undefined => {
    const text = paths.map((path) => textAt(payload, `context.${path}`)).find(Boolean);
    return text && shorten(text, MAX_FACT_CHARACTERS);
  };
  return {
    domain: at('domain'),
    version: at('core_version', 'version'),
    city: at('city', 'location.city.code'),
    ttl: at('ttl'),
    timestamp: at('timestamp'),
    ids: { BAP: at('bap_id'), BPP: at('bpp_id') },
    uris: { BAP: at('bap_uri'), BPP: at('bpp_uri') },
  };
}

export function acceptedCalls({ log }: Attempt): Replayed<LoggedCall>[] {
  return log.filter((logged): logged is Replayed<LoggedCall> => logged.entryType === 'API' && !logged.isRefused);
}

/** Undefined until the user or the participant has named that party, or Confer has named itself. */
export function knownIdOf(context: FlowContext, { session, attempt }: Located, party: string): string | undefined {
  const { view } = session;
  const calls = acceptedCalls(attempt).filter(({ facts }) => facts?.ids[party]);
  const heard = calls.find(({ direction }) => direction === 'inbound')?.facts?.ids[party];
  if (party !== view.mock_role) return view.np.subscriber_id ?? heard;
  const said = calls.findLast(({ direction }) => direction === 'outbound')?.facts?.ids[party];
  return view.mock_subscriber_id ?? said ?? context.config.flows.signingKey?.split('|')[0] ?? heard;
}

export function addressOf(context: FlowContext, located: Located, party: string): { id: string; uri: string } {
  const { view } = located.session;
  const uri = party === view.mock_role ? view.callback_url : participantUrl(located);
  return { id: knownIdOf(context, located, party) ?? new URL(uri).host, uri };
}

/** The URL that the participant last gave as its own, if that is on its registered origin. */
export function participantUrl({ session, attempt }: Located): string {
  const { subscriber_url: registered, type } = session.view.np;
  const given = acceptedCalls(attempt).findLast(({ direction, facts }) => direction === 'inbound' && facts)?.facts
    ?.uris[type];
  return given && isOnOrigin(given, registered) ? given : registered;
}

export function isOnOrigin(url: string, registered: string): boolean {
  if (!URL.canParse(url) || /[?#]/.test(url)) return false;
  const { origin, username, password } = new URL(url);
  return origin === new URL(registered).origin && !username && !password;
}
