import { usageLine } from '@confer/host/pure';
import type { Timeline } from '@confer/protocol';
import { movesOf, stateText } from '@confer/protocol/internal';
import type { VNode } from 'preact';
import { Heading, Tabs } from '../layout.js';
import { useChanges } from '../live.js';
import { Waiting } from '../parts.js';
import { useQuery } from '../query.js';
import { link, numberIn, type Route } from '../route.js';
import { Scroll } from '../scroll.js';
import { CommandLine } from '../text/code.js';
import { Plain } from '../text/plain.js';
import { Time } from '../time.js';
import { capitalized } from '../wording.js';
import { State, Verdict } from './badges.js';
import { Changes } from './changes.js';
import { HANDOFFS_PER_PAGE, Handoffs } from './handoffs.js';
import { Members } from './members.js';
import { Outcome } from './outcome.js';
import { TaskGraph } from './task-graph.js';

const TABS = { Overview: '', Changes: 'changes' };
/** Usage and files change as the members work, far more often than is worth showing. */
const WORK_SETTLE_MS = 5000;

export function Workflow({ id, route }: { id: string; route: Route }): VNode {
  const offset = numberIn(route.params, 'from') ?? 0;
  const version = useChanges('workflow') + useChanges('session', undefined, WORK_SETTLE_MS);
  const query = useQuery('workflowTimeline', { workflow: id, offset, limit: HANDOFFS_PER_PAGE }, version);
  const timeline = query.data;
  if (!timeline) {
    return (
      <>
        <Heading title="Workflow" back="workflows" />
        <Waiting query={query} />
      </>
    );
  }
  const { run, prompt, stalled, usage, parentRunId, tasks } = timeline;
  const [, , tab] = route.path;
  const tabs = <Tabs label="This workflow" path={['workflows', id]} parts={TABS} current={tab} />;
  return (
    <>
      <Heading title={prompt.trim().split('\n')[0] ?? ''} back="workflows" tabs={tabs}>
        <State text={stateText(run, stalled)} />
        <span>round {run.round}</span>
        <Verdict name="check" verdict={run.check} />
        <Verdict name="review" verdict={run.review} />
        <Time at={run.updatedAt} />
        {usage && <span class="used">{usageLine(usage)}</span>}
        <code>{run.id.slice(0, 8)}</code>
        {parentRunId && <a href={link(['workflows', parentRunId])}>a task of a split workflow</a>}
      </Heading>
      <Moves timeline={timeline} />
      {tab === TABS.Changes ? (
        <Changes id={run.id} version={version} />
      ) : (
        <Scroll id={`workflow ${id} ${offset}`} label="Overview">
          <div class="column">
            <Outcome timeline={timeline} />
            {tasks.length > 0 && <TaskGraph timeline={timeline} />}
            <Members timeline={timeline} />
            <Handoffs timeline={timeline} offset={offset} />
          </div>
        </Scroll>
      )}
    </>
  );
}

/** It is outside of what scrolls, so it stays in view. */
function Moves({ timeline }: { timeline: Timeline }): VNode | null {
  const moves = movesOf(timeline);
  if (moves.length === 0) return null;
  return (
    <section class="moves" aria-label="What is next" data-tone={moves[0]?.needsOwner ? 'warn' : 'accent'}>
      {moves.map(({ task, text, reason, commands, needsOwner }, at) => (
        <div key={at} data-tone={needsOwner ? 'warn' : 'accent'}>
          <h2>{task === undefined ? capitalized(text) : `${task}: ${text}`}</h2>
          {reason && <Plain id={`reason ${timeline.run.id} ${task}`} text={reason} lines={2} />}
          {commands.map((command) => (
            <CommandLine key={command.line} {...command} />
          ))}
        </div>
      ))}
    </section>
  );
}
