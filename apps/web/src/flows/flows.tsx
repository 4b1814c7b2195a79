import type { VNode } from 'preact';
import { Split } from '../layout.js';
import { useChanges } from '../live.js';
import { Badge, Notice, Pager, Row, Waiting } from '../parts.js';
import { useQuery } from '../query.js';
import { link, numberIn, type Route } from '../route.js';
import { Scroll } from '../scroll.js';
import { Time, useTicks } from '../time.js';
import { plural } from '../wording.js';
import { Run } from './run.js';
import { Verdict } from './verdict.js';

const SESSIONS_PER_PAGE = 50;

export function Flows({ route }: { route: Route }): VNode {
  const [, session, flow] = route.path;
  const offset = numberIn(route.params, 'offset') ?? 0;
  // A run also ends when its command is killed or its session runs out, and neither is an event.
  const version = useChanges('flow') + useTicks();
  const list = useQuery('listFlowRuns', { offset }, version);
  const side = (
    <Scroll id={`flows ${offset}`}>
      {!list.data && <Waiting query={list} />}
      {list.data?.runs.length === 0 && (
        <Notice title="No flow runs yet">
          <p>
            Test a participant with <code>confer flow run retail_order --against URL</code>
          </p>
        </Notice>
      )}
      <ul class="rows">
        {list.data?.runs.map((run) => (
          <li key={run.session_id + run.flow_id}>
            <Row
              href={link(['flows', run.session_id, run.flow_id])}
              title={run.flow_id}
              isCurrent={run.session_id === session && run.flow_id === flow}
            >
              <Verdict run={run} />
              {run.attempt > 1 && <span>attempt {run.attempt}</span>}
              {run.findings > 0 && <Badge tone="bad">{plural(run.findings, 'finding')}</Badge>}
              <span>{new URL(run.participant).host}</span>
              <Time at={run.updated_at} />
            </Row>
          </li>
        ))}
      </ul>
      <Pager offset={offset} size={SESSIONS_PER_PAGE} hasMore={Boolean(list.data?.older_sessions)} />
    </Scroll>
  );
  return (
    <Split label="Flow runs" side={side} isOpen={flow !== undefined}>
      {session && flow ? (
        <Run key={session + flow} {...{ session, flow, route, version }} />
      ) : (
        <Notice title="Choose a run">
          <p>See its exchanges, its findings and the next move.</p>
        </Notice>
      )}
    </Split>
  );
}
