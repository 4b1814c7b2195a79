// The tasks stand below each other, each after those that it depends on. A line at the left leads from a task to
// each that waits for it. Unlike boxes side by side, that fits twelve tasks on a phone.
import type { Timeline } from '@confer/protocol';
import { taskStateText } from '@confer/protocol/internal';
import type { VNode } from 'preact';
import { link } from '../route.js';
import { Plain } from '../text/plain.js';
import { State, toneOf, Verdict } from './badges.js';
import { Member } from './members.js';

type Task = Timeline['tasks'][number];

export function TaskGraph({ timeline }: { timeline: Timeline }): VNode {
  const tasks = inOrder(timeline.tasks);
  const rowOf = (id: string): number => tasks.findIndex(({ run }) => run.id === id);
  const edges = tasks.flatMap(({ dependsOn }, to) => dependsOn.map((id) => ({ from: rowOf(id), to })));
  // The lines from one task share a lane, and those from earlier tasks run further out.
  const lanes = [...new Set(edges.map(({ from }) => from))].sort((a, b) => b - a);
  return (
    <section aria-label="Tasks">
      <h2>Tasks</h2>
      <div class="graph">
        {edges.map(({ from, to }) => (
          <span
            key={`${from} ${to}`}
            class="edge"
            data-done={String(tasks[from]?.run.state === 'completed')}
            style={{ gridRow: `${from + 1} / ${to + 1}`, '--lane': lanes.indexOf(from) }}
          />
        ))}
        {tasks.map((task, row) => {
          const { name, run, prompt, executor, dependsOn } = task;
          const state = taskStateText(task, timeline.stalled);
          return (
            <article key={run.id} class="task" data-tone={toneOf(state)} style={{ gridRow: row + 1 }}>
              <div class="meta">
                <h3>{name}</h3>
                <State text={state} />
                <Verdict name="check" verdict={run.check} />
                <Verdict name="review" verdict={run.review} />
                <a href={link(['workflows', run.id])}>
                  <code>{run.id.slice(0, 8)}</code>
                </a>
              </div>
              <Plain id={`task ${run.id}`} text={prompt} lines={1} />
              <div class="meta">
                {dependsOn.length > 0 && <span>after {dependsOn.map((id) => tasks[rowOf(id)]?.name).join(', ')}</span>}
                {executor ? <Member health={executor} run={run} /> : <span>{run.config.exec.agent}</span>}
              </div>
            </article>
          );
        })}
      </div>
    </section>
  );
}

function inOrder(tasks: Task[]): Task[] {
  const ordered = new Set<Task>();
  // A proposal with a cycle is refused, so this ends.
  function add(task: Task): void {
    if (ordered.has(task)) return;
    for (const earlier of tasks.filter(({ run }) => task.dependsOn.includes(run.id))) add(earlier);
    ordered.add(task);
  }
  for (const task of tasks) add(task);
  return [...ordered];
}
