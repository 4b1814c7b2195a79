import { shorten } from '@confer/host/pure';
import type { Session } from '@confer/protocol';
import type { VNode } from 'preact';
import { useQuery } from '../query.js';
import { link, referenceOf } from '../route.js';

const RELATIONS = { fork: 'fork of', subagent: 'sub-agent of', spawned: 'spawned by' };
const MAX_NAME_CHARACTERS = 60;

/** Links to a session's parent, to the session that it carries on, and to those that carry it on. */
export function Relatives({ session, reference }: { session: Session; reference: string }): VNode {
  const { continuedFromId, parentSessionId, relation } = session;
  const family = useQuery('sessionFamily', { session: reference }, parentSessionId).data;
  const parent = family?.sessions.find(({ sessionId }) => sessionId === parentSessionId);
  return (
    <>
      {relation && parent && (
        <a href={link(['sessions', referenceOf(parent)])}>
          {RELATIONS[relation]} {shorten(parent.name, MAX_NAME_CHARACTERS)}
        </a>
      )}
      {relation && parentSessionId && family && !parent && (
        <span>{RELATIONS[relation]} a session that is not here</span>
      )}
      {relation && !parentSessionId && <span>{relation}</span>}
      {continuedFromId && <a href={link(['sessions', continuedFromId])}>continues an earlier session</a>}
      {family?.continuedIn?.map((next) => (
        <a key={next.ref} href={link(['sessions', referenceOf(next)])}>
          continued in {next.kind}
        </a>
      ))}
    </>
  );
}
