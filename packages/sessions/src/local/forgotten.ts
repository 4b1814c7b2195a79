import { resolve } from '@confer/resolver';
import { type Mark, parseSessionKey } from '@confer/store';
import { splitReference } from '../references.js';

export function forgottenSessions(marks: ReadonlyMap<string, Mark>): { key: string; kind: string; id: string }[] {
  return [...marks].flatMap(([key, mark]) => (mark.forgottenWith ? { key, ...parseSessionKey(key) } : []));
}

/** The keys of the forgotten sessions whose id the reference fits. Their names are not known. */
export function findForgotten(marks: ReadonlyMap<string, Mark>, reference: string): string[] {
  const forgotten = forgottenSessions(marks);
  const { kind, id } = splitReference(reference);
  const ofKind = forgotten.filter((session) => session.kind === kind);
  const byId = { id: (session: { id: string }) => session.id };
  const result = ofKind.length > 0 ? resolve(id, ofKind, byId) : resolve(reference, forgotten, byId);
  if (result.status === 'not-found') return [];
  return (result.status === 'found' ? [result.record] : result.candidates).map(({ key }) => key);
}
