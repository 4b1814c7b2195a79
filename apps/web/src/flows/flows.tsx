import type { FlowStatus } from '@confer/protocol';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { useChanges } from '../live.js';
import { Badge, Heading, Notice, plural, Row, Split, Time, Waiting } from '../parts.js';
import { useQuery } from '../query.js';
import { link, type Route } from '../route.js';
import { Diagram } from './diagram.js';

const SESSIONS_PER_PAGE = 50;

function Verdict({ flow_status: status, passed }: Pick<FlowStatus, 'flow_status' | 'passed'>): VNode {
  if (status === 'COMPLETE')
    return <Badge tone={passed ? 'good' : 'warn'}>{passed ? 'passed' : 'complete, not passed'}</Badge>;
  return <Badge tone={status === 'BLOCKED' ? 'bad' : 'accent'}>{status.toLowerCase().replace('_', ' ')}</Badge>;
}

export function Flows({
  route: {
    path: [, session, flow],
  },
}: {
  route: Route;
}): VNode {
  const [offset, setOffset] = useState(0);
  const list = useQuery('listFlowRuns', { offset }, useChanges('flow'));
  const side = (
    <div class="scroll">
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
              <Verdict {...run} />
              {run.findings > 0 && <Badge tone="bad">{plural(run.findings, 'finding')}</Badge>}
              <span>{new URL(run.participant).host}</span>
              <Time at={run.updated_at} />
            </Row>
          </li>
        ))}
      </ul>
      <p class="footnote">
        {offset > 0 && (
          <button type="button" onClick={() => setOffset(0)}>
            Newest
          </button>
        )}
        {Boolean(list.data?.older_sessions) && (
          <button type="button" onClick={() => setOffset(offset + SESSIONS_PER_PAGE)}>
            Older
          </button>
        )}
      </p>
    </div>
  );
  return (
    <Split label="Flow runs" side={side} isOpen={flow !== undefined}>
      {session && flow ? (
        <Run key={session + flow} session={session} flow={flow} />
      ) : (
        <Notice title="Choose a run">
          <p>See its exchanges, its findings and the next move.</p>
        </Notice>
      )}
    </Split>
  );
}

function Run({ session, flow }: { session: string; flow: string }): VNode {
  const query = useQuery(
    'flowStatus',
    { session_id: session, flow_id: flow, limit: 1000, peek: true, redact: true },
    useChanges('flow', session),
  );
  const status = query.data;
  if (!status)
    return (
      <>
        <Heading title={flow} back="flows" />
        <Waiting query={query} />
      </>
    );
  const { attempt, transaction_id: transaction, missed_steps: findings, next, omitted } = status;
  return (
    <>
      <Heading title={flow} back="flows">
        <Verdict {...status} />
        <span>attempt {attempt}</span>
        {transaction && <code>{transaction}</code>}
      </Heading>
      <div class="scroll">
        <div class="column">
          {next.tool && (
            <div class="card">
              <h2>Next: {next.tool}</h2>
              <p>{next.message}</p>
            </div>
          )}
          {findings.length > 0 && (
            <section class="card" data-tone="bad" aria-label="Findings">
              <h2>{plural(findings.length, 'finding')}</h2>
              <ul>
                {findings.map(({ seq, reason }) => (
                  <li key={seq}>{reason}</li>
                ))}
              </ul>
            </section>
          )}
          <Diagram session={session} status={status} />
          {omitted && (
            <p class="footnote">
              There are more rows:{' '}
              <code>
                confer flow status {session.slice(0, 8)} {flow} --offset {omitted.next_offset}
              </code>
            </p>
          )}
        </div>
      </div>
    </>
  );
}
