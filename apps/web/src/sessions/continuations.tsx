import type { Session } from '@confer/protocol';
import type { VNode } from 'preact';
import { useQuery } from '../query.js';
import { link, referenceOf } from '../route.js';

/** Links to the session that this one carries on, and to those that carry it on. */
export function Continuations({ session, reference }: { session: Session; reference: string }): VNode {
  const { continuedFromId } = session;
  const family = useQuery('sessionFamily', { session: reference });
  return (
    <>
      {continuedFromId && <a href={link(['sessions', continuedFromId])}>continues an earlier session</a>}
      {family.data?.continuedIn?.map((next) => (
        <a key={next.ref} href={link(['sessions', referenceOf(next)])}>
          continued in {next.kind}
        </a>
      ))}
    </>
  );
}
