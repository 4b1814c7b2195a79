import type { CheckView, PlannedTask, RunView, Timeline } from '@confer/protocol';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { useChanges } from './live.js';
import { Code, Markdown } from './markdown.js';
import { Badge, Heading, Notice, Row, Split, Time, type Tone, Waiting } from './parts.js';
import { useQuery } from './query.js';
import { link, type Route } from './route.js';

const STATE_TONES: Partial<Record<RunView['state'], Tone>> = {
  completed: 'good',
  blocked: 'bad',
  awaiting_confirmation: 'warn',
};
const ACTION_TONES: Record<string, Tone> = {
  dispatch: 'accent',
  report: 'accent',
  accept: 'good',
  finish: 'good',
  pass: 'good',
  fail: 'bad',
  block: 'bad',
  stop: 'bad',
};
const MORE = 100;

function State({ state }: { state: RunView['state'] }): VNode {
  return (
    <Badge tone={state === 'stopped' ? undefined : (STATE_TONES[state] ?? 'accent')}>{state.replace('_', ' ')}</Badge>
  );
}

const VERDICT_TONES: Partial<Record<CheckView['status'], Tone>> = { passed: 'good', failed: 'bad', stale: 'warn' };

function Verdict({
  name,
  verdict,
}: {
  name: string;
  verdict: Pick<CheckView, 'status' | 'commit'> | null;
}): VNode | null {
  if (!verdict) return null;
  const { status, commit } = verdict;
  return (
    <Badge tone={VERDICT_TONES[status]}>
      {name} {status}
      {commit && status !== 'stale' && ` at ${commit.slice(0, 8)}`}
    </Badge>
  );
}

function TaskList({ tasks }: { tasks: PlannedTask[] }): VNode {
  return (
    <ul>
      {tasks.map(({ name, prompt, config, dependsOn }) => (
        <li key={name}>
          <b>{name}</b> ({config.agent})
          <Markdown text={prompt} />
          {dependsOn.length > 0 && (
            <ul>
              {dependsOn.map((other) => (
                <li key={other}>after {other}</li>
              ))}
            </ul>
          )}
        </li>
      ))}
    </ul>
  );
}

export function Workflows({ route: { path } }: { route: Route }): VNode {
  const [offset, setOffset] = useState(0);
  const list = useQuery('browseWorkflows', { offset }, useChanges('workflow'));
  const { workflows, nextOffset = null } = list.data ?? {};
  const side = (
    <div class="scroll">
      {!workflows && <Waiting query={list} />}
      {workflows?.length === 0 && (
        <Notice title="No workflows yet">
          <p>
            Start one with <code>vspawn --plan-execute "your task"</code>
          </p>
        </Notice>
      )}
      <ul class="rows">
        {workflows?.map(({ id, title, state, next, stalled, updatedAt }) => (
          <li key={id}>
            <Row href={link(['workflows', id])} title={title} isCurrent={id === path[1]}>
              <State state={state} />
              {stalled && <Badge tone="warn">stalled</Badge>}
              {next && <span>{next.role}'s move</span>}
              <Time at={updatedAt} />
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
        {nextOffset !== null && (
          <button type="button" onClick={() => setOffset(nextOffset)}>
            Older
          </button>
        )}
      </p>
    </div>
  );
  return (
    <Split label="Workflows" side={side} isOpen={path[1] !== undefined}>
      {path[1] ? (
        <Workflow key={path[1]} id={path[1]} />
      ) : (
        <Notice title="Choose a workflow">
          <p>See each handoff, and who owes the next one.</p>
        </Notice>
      )}
    </Split>
  );
}

function Workflow({ id }: { id: string }): VNode {
  const [offset, setOffset] = useState(0);
  const query = useQuery('workflowTimeline', { workflow: id, offset, limit: MORE }, useChanges('workflow'));
  if (!query.data)
    return (
      <>
        <Heading title="Workflow" back="workflows" />
        <Waiting query={query} />
      </>
    );
  const { run, prompt, handoffs, planner, executor, reviewer, tasks, stalled, nextOffset } = query.data;
  const members = [planner, executor, reviewer, ...tasks.map((task) => task.executor)];
  const who = (role: string, sessionId: string): VNode => {
    const kind = members.find((member) => member?.sessionId === sessionId)?.kind;
    return (
      <>
        <b>{role.replace(/^./, (letter) => letter.toUpperCase())}</b>
        {kind && <a href={link(['sessions', sessionId])}>{kind}</a>}
      </>
    );
  };
  return (
    <>
      <Heading title={prompt.trim().split('\n')[0] ?? ''} back="workflows">
        <State state={run.state} />
        {stalled && <Badge tone="warn">stalled</Badge>}
        <span>round {run.round}</span>
        <Verdict name="check" verdict={run.check} />
        <Verdict name="review" verdict={run.review} />
        <Time at={run.updatedAt} />
        <code>{run.id.slice(0, 8)}</code>
      </Heading>
      <div class="scroll">
        <div class="column">
          <ol class="timeline">
            <li>
              <div class="meta">
                <b>Task</b>
                <Time at={run.createdAt} exact />
              </div>
              <Markdown text={prompt} />
            </li>
            {offset > 0 && (
              <li>
                <button type="button" onClick={() => setOffset(offset - MORE)}>
                  Earlier handoffs
                </button>
              </li>
            )}
            {handoffs.map(({ messageId, role, sessionId, action, round, task, at, text, tasks: proposed }) => (
              <li key={messageId} data-tone={ACTION_TONES[action]}>
                <div class="meta">
                  {who(role, sessionId)}
                  <Badge tone={ACTION_TONES[action]}>{action}</Badge>
                  {task && <span>{task}</span>}
                  <span>round {round}</span>
                  <Time at={at} exact />
                </div>
                {proposed ? <TaskList tasks={proposed} /> : text && <Markdown text={text} />}
              </li>
            ))}
            {nextOffset !== null && (
              <li>
                <button type="button" onClick={() => setOffset(nextOffset)}>
                  Later handoffs
                </button>
              </li>
            )}
            <Owed timeline={query.data} />
          </ol>
        </div>
      </div>
    </>
  );
}

function Owed({ timeline: { run, tasks, stalled } }: { timeline: Timeline }): VNode {
  const owing = [{ name: '', run }, ...tasks].flatMap(({ name, run: { id, next } }) =>
    next ? { id, name, next } : [],
  );
  // The whole repeats what one of its tasks waits for.
  const distinct = owing.filter(
    ({ next }, at) => owing.findLastIndex((other) => other.next.command === next.command) === at,
  );
  return (
    <>
      {distinct.map(({ id, name, next }) => (
        <li key={id} class="owed">
          <div class="card" data-tone={stalled ? 'warn' : undefined}>
            <h2>
              The {next.role} owes the next move{name && ` in ${name}`}: {next.action}
            </h2>
            <Code text={next.command} />
            {stalled && <p>No supervisor is running. This starts it again.</p>}
          </div>
        </li>
      ))}
    </>
  );
}
