import type { Build } from '@confer/protocol';
import type { Session } from '../journal/session.js';

// ONDC's domains have a colon, which participants expect to see as it is.
const segmentOf = (text: string): string => encodeURIComponent(text.toWellFormed()).replaceAll('%3A', ':');

/** The path below the receiver that all sessions of one domain, version and party share. */
export function endpointOf({ domain, version }: Pick<Build, 'domain' | 'version'>, party: string): string {
  return [domain, version, party].map(segmentOf).join('/');
}

export function sessionEndpoint({ view, profile }: Session): string {
  return endpointOf(view.build, profile.parties.find(({ name }) => name === view.mock_role)?.segment ?? '');
}

export function formUrl({ view, opened }: Session, key: string, transactionId = '', action = ''): string {
  const query = new URLSearchParams({ transaction_id: transactionId, session_id: view.session_id });
  return `${opened.baseUrl}/forms/${segmentOf(view.build.domain)}/${segmentOf(key)}${action}?${query}`;
}
