import type { Health, PlannedTask, Timeline } from '@confer/protocol';
import type { VNode } from 'preact';
import { useKept } from '../kept.js';
import { Badge, Pager, type Tone } from '../parts.js';
import { link } from '../route.js';
import { Prose, RawSwitch } from '../text/markdown.js';
import { Plain } from '../text/plain.js';
import { Time } from '../time.js';
import { capitalized } from '../wording.js';

export const HANDOFFS_PER_PAGE = 100;
const TONES: Record<string, Tone> = {
  dispatch: 'accent',
  report: 'accent',
  accept: 'good',
  finish: 'good',
  pass: 'good',
  fail: 'bad',
  block: 'bad',
  stop: 'bad',
};
/** An agent's account of its work. Any other handoff is a prompt, or holds commands and their output. */
const PROSE = ['report', 'accept', 'finish'];

export function Handoffs({ timeline, offset }: { timeline: Timeline; offset: number }): VNode {
  const { run, prompt, handoffs, planner, executor, reviewer, tasks, nextOffset } = timeline;
  const members = [planner, executor, reviewer, ...tasks.map((task) => task.executor)];
  return (
    <section aria-label="Handoffs">
      <h2>Handoffs</h2>
      <ol class="timeline">
        <li>
          <div class="meta">
            <b>Task</b>
            <Time at={run.createdAt} exact />
          </div>
          <Plain id={`prompt ${run.id}`} text={prompt} />
        </li>
        {handoffs.map((handoff) => (
          <Handoff
            key={handoff.messageId}
            handoff={handoff}
            member={members.find((member) => member?.sessionId === handoff.sessionId)}
          />
        ))}
      </ol>
      <Pager param="from" offset={offset} size={HANDOFFS_PER_PAGE} hasMore={nextOffset !== null} />
    </section>
  );
}

function Handoff({ handoff, member }: { handoff: Timeline['handoffs'][number]; member?: Health | null }): VNode {
  const { messageId: id, role, sessionId, action, round, task, at, text, tasks } = handoff;
  const [isRaw, setRaw] = useKept(`raw ${id}`, false);
  // A member that was replaced is no longer among them, and still has a session.
  const isSession = role !== 'system' && sessionId !== 'user';
  const isProse = isSession && PROSE.includes(action) && text !== '';
  const agent = member && member.kind !== 'self' ? member.kind : 'session';
  return (
    <li data-tone={TONES[action]}>
      <div class="meta">
        <b>{role === 'system' ? 'Confer' : capitalized(role)}</b>
        {isSession && <a href={link(['sessions', sessionId])}>{agent}</a>}
        <Badge tone={TONES[action]}>{action}</Badge>
        {task && <span>{task}</span>}
        <span>round {round}</span>
        <Time at={at} exact />
        {isProse && <RawSwitch isRaw={isRaw} onChange={setRaw} />}
      </div>
      {tasks ? <Proposal id={id} tasks={tasks} /> : text && <Prose id={id} text={text} isRaw={isRaw || !isProse} />}
    </li>
  );
}

function Proposal({ id, tasks }: { id: string; tasks: PlannedTask[] }): VNode {
  return (
    <ul class="proposal">
      {tasks.map(({ name, prompt, config, dependsOn }) => (
        <li key={name}>
          <div class="meta">
            <b>{name}</b>
            <span>{config.agent}</span>
            {dependsOn.length > 0 && <span>after {dependsOn.join(', ')}</span>}
          </div>
          <Plain id={`${id} ${name}`} text={prompt} />
        </li>
      ))}
    </ul>
  );
}
