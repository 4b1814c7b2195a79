import type { FlowFinding, FlowStatus } from '@confer/protocol';
import type { VNode } from 'preact';
import { Heading } from '../layout.js';
import { Pager, type Tone, Waiting } from '../parts.js';
import { useQuery } from '../query.js';
import { link, numberIn, type Route } from '../route.js';
import { Scroll } from '../scroll.js';
import { Time } from '../time.js';
import { plural } from '../wording.js';
import { Diagram } from './diagram.js';
import { Json } from './payloads.js';
import { Verdict } from './verdict.js';

const ROWS = 500;

interface Props {
  session: string;
  flow: string;
  route: Route;
  version: number;
}

export function Run({ session, flow, route: { params }, version }: Props): VNode {
  const offset = numberIn(params, 'from') ?? 0;
  const about = { session_id: session, flow_id: flow, transaction_id: params.get('attempt') ?? undefined };
  const input = { ...about, offset, limit: ROWS, exchanges: true, peek: true, redact: true };
  const query = useQuery('flowStatus', input, version);
  const status = query.data;
  if (!status) {
    return (
      <>
        <Heading title={flow} back="flows" />
        <Waiting query={query} />
      </>
    );
  }
  const { attempt, transaction_id: transaction, abandoned, warnings, refusals, omitted } = status;
  const id = `${session} ${flow} ${attempt}`;
  const path = ['flows', session, flow];
  const refused = refusals.map(({ action, http_status: code, message }) => `${action}: HTTP ${code}: ${message}`);
  return (
    <>
      <Heading title={flow} back="flows">
        <Verdict run={status} />
        <span>attempt {attempt}</span>
        {transaction && <code>{transaction}</code>}
        {abandoned && <a href={link(path)}>the latest attempt</a>}
      </Heading>
      <Scroll id={`run ${id} ${offset}`} label="Run">
        <div class="column">
          <EndOrNext id={id} status={status} />
          <List label="Findings" noun="finding" tone="bad" lines={findingsOf(status)} />
          <List label="Refused calls" noun="refused call" tone="bad" lines={refused} />
          <List label="Warnings" noun="warning" tone="warn" lines={warnings.map(describeFinding)} />
          <Attempts path={path} attempts={status.earlier_attempts} />
          <Diagram id={id} session={session} status={status} />
          <Pager param="from" offset={offset} size={ROWS} hasMore={omitted !== undefined} />
        </div>
      </Scroll>
    </>
  );
}

/** Why the attempt is over or, while it is not, what it waits for. */
function EndOrNext({
  id,
  status: { ended, abandoned, attention, next },
}: {
  id: string;
  status: FlowStatus;
}): VNode | null {
  if (ended || abandoned) {
    return (
      <section class="card" data-tone={ended ? 'bad' : 'none'} aria-label="Why it ended">
        <h2>
          Why it ended, <Time at={ended?.at ?? abandoned?.at ?? null} exact />
        </h2>
        {ended && <p>{ended.message}</p>}
        {ended?.body !== undefined && <Json id={`ending ${id}`} title="The participant's answer" value={ended.body} />}
        {abandoned && <p>The run was started again{abandoned.reason ? `: ${abandoned.reason}` : '.'}</p>}
      </section>
    );
  }
  if (!next.tool && !attention) return null;
  return (
    <section class="card" data-tone={attention && 'warn'} aria-label="What is next">
      <h2>Next</h2>
      {attention && <p>{attention.message}</p>}
      <p>{next.message}</p>
      {next.tool && (
        <Json id={`next ${id}`} title={`The MCP tool ${next.tool}, with`} value={next.arguments} isCompact />
      )}
    </section>
  );
}

function List({
  label,
  noun,
  tone,
  lines,
}: {
  label: string;
  noun: string;
  tone: Tone;
  lines: string[];
}): VNode | null {
  if (lines.length === 0) return null;
  return (
    <section class="card" data-tone={tone} aria-label={label}>
      <h2>{plural(lines.length, noun)}</h2>
      <ul>
        {lines.map((line, at) => (
          <li key={at}>{line}</li>
        ))}
      </ul>
    </section>
  );
}

function Attempts({ path, attempts }: { path: string[]; attempts: FlowStatus['earlier_attempts'] }): VNode | null {
  if (attempts.length === 0) return null;
  return (
    <section class="card" data-tone="none" aria-label="Earlier attempts">
      <h2>Earlier attempts</h2>
      <ul>
        {attempts.map(({ attempt, transaction_id: transaction, steps_done: done, findings, abandoned }) => (
          <li key={attempt}>
            {transaction ? <a href={link(path, { attempt: transaction })}>Attempt {attempt}</a> : `Attempt ${attempt}`}
            {`: ${plural(done, 'step')} done, ${plural(findings, 'finding')}`}
            {abandoned.reason && `; ${abandoned.reason}`}
          </li>
        ))}
      </ul>
    </section>
  );
}

/** A refusal whose causes are listed is not listed again. */
function findingsOf({ missed_steps: missed, findings }: FlowStatus): string[] {
  const unexplained = missed.filter(
    ({ code, seq }) => code !== 'REFUSED' || !findings.some((each) => each.seq === seq),
  );
  return [...unexplained.map(({ seq, reason }) => `${numberOf(seq)}${reason}`), ...findings.map(describeFinding)];
}

function describeFinding({ seq, step_key: step, json_path: path, message, source }: FlowFinding): string {
  const where = [step, path !== '$' && path].filter(Boolean);
  const whose = source === 'definition' ? " (the definition's fault)" : '';
  return `${numberOf(seq)}${[...where, message].join(': ')}${whose}`;
}

function numberOf(seq: number | null | undefined): string {
  return typeof seq === 'number' ? `#${seq} ` : '';
}
