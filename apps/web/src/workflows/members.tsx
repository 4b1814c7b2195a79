import type { Health, Timeline } from '@confer/protocol';
import { memberStateText } from '@confer/protocol/internal';
import type { VNode } from 'preact';
import { link } from '../route.js';
import { State } from './badges.js';

export function Members({ timeline: { run, planner, executor, reviewer } }: { timeline: Timeline }): VNode {
  const members = Object.entries({ Planner: planner, Executor: executor, Reviewer: reviewer });
  return (
    <section aria-label="Members">
      <h2>Members</h2>
      <ul class="members">
        {members.map(
          ([role, health]) =>
            health && (
              <li key={role} class="meta">
                <b>{role}</b>
                <Member health={health} run={run} />
              </li>
            ),
        )}
      </ul>
    </section>
  );
}

export function Member({ health, run }: { health: Health; run: Timeline['run'] }): VNode {
  const { sessionId, kind, error, limited } = health;
  const state = memberStateText(health);
  // Once the work is over, nobody waits for anything.
  const isDone = state === 'waiting' && ['completed', 'stopped'].includes(run.state);
  if (sessionId === 'user') return <span>you, at the terminal</span>;
  return (
    <>
      <a href={link(['sessions', sessionId])}>
        {kind === 'self' ? 'the session that started it' : kind} {sessionId.slice(0, 8)}
      </a>
      {state && !isDone && <State text={state} />}
      {error && !limited && <span class="warning">{error}</span>}
    </>
  );
}
