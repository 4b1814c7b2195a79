import { latestFirst } from '@confer/host/pure';
import type { Relative } from '@confer/protocol';
import type { VNode } from 'preact';
import { useChanges } from '../live.js';
import { Row, Waiting } from '../parts.js';
import { useQuery } from '../query.js';
import { link, referenceOf } from '../route.js';
import { Scroll } from '../scroll.js';
import { SessionFacts } from './facts.js';

export function Tree({ reference }: { reference: string }): VNode {
  const family = useQuery('sessionFamily', { session: reference }, useChanges('session'));
  if (!family.data) return <Waiting query={family} />;
  const { sessionId, truncated } = family.data;
  const sessions = family.data.sessions.toSorted((a, b) => latestFirst(b.createdAt, a.createdAt));
  const ids = new Set(sessions.map((session) => session.sessionId));
  const roots = sessions.filter(({ parentSessionId }) => !ids.has(parentSessionId ?? ''));

  // Sessions that name each other as parents are drawn once.
  const drawn = new Set<Relative>();
  function branch(members: Relative[]): VNode | null {
    const fresh = members.filter((member) => !drawn.has(member));
    if (fresh.length === 0) return null;
    for (const member of fresh) drawn.add(member);
    return (
      <ul class="tree">
        {fresh.map((member) => (
          <li key={member.sessionId}>
            <Row
              href={link(['sessions', referenceOf(member)])}
              title={member.name}
              isCurrent={member.sessionId === sessionId}
            >
              <SessionFacts session={member} />
            </Row>
            {branch(sessions.filter(({ parentSessionId }) => parentSessionId === member.sessionId))}
          </li>
        ))}
      </ul>
    );
  }
  return (
    <Scroll id={`tree ${reference}`} label="Tree">
      <div class="column">
        {branch(roots.length > 0 ? roots : sessions.slice(0, 1))}
        {sessions.length === 1 && <p class="footnote">It has no parent, forks, sub-agents or spawned sessions.</p>}
        {truncated && <p class="footnote">Only the nearest {sessions.length} sessions are shown.</p>}
      </div>
    </Scroll>
  );
}
