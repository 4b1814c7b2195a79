import { stateText } from '@confer/protocol/internal';
import type { VNode } from 'preact';
import { Split } from '../layout.js';
import { useChanges } from '../live.js';
import { Notice, Pager, Row, Waiting } from '../parts.js';
import { useQuery } from '../query.js';
import { link, numberIn, type Route } from '../route.js';
import { Scroll } from '../scroll.js';
import { Time } from '../time.js';
import { State } from './badges.js';
import { Workflow } from './workflow.js';

const PAGE = 100;

export function Workflows({ route }: { route: Route }): VNode {
  const [, chosen] = route.path;
  const offset = numberIn(route.params, 'offset') ?? 0;
  const list = useQuery('browseWorkflows', { offset, limit: PAGE }, useChanges('workflow'));
  const side = (
    <Scroll id={`workflows ${offset}`}>
      {!list.data && <Waiting query={list} />}
      {list.data?.total === 0 && (
        <Notice title="No workflows yet">
          <p>
            Start one with <code>vspawn --plan-execute "your task"</code>
          </p>
        </Notice>
      )}
      <ul class="rows">
        {list.data?.workflows.map((workflow) => {
          const { id, title, next, stalled, updatedAt } = workflow;
          return (
            <li key={id}>
              <Row href={link(['workflows', id])} title={title} isCurrent={id === chosen}>
                <State text={stateText(workflow, stalled)} />
                {next && <span>{next.role === 'owner' ? 'your' : `${next.role}'s`} move</span>}
                <Time at={updatedAt} />
              </Row>
            </li>
          );
        })}
      </ul>
      <Pager offset={offset} size={PAGE} hasMore={Boolean(list.data?.nextOffset)} />
    </Scroll>
  );
  return (
    <Split label="Workflows" side={side} isOpen={chosen !== undefined}>
      {chosen ? (
        <Workflow key={chosen} id={chosen} route={route} />
      ) : (
        <Notice title="Choose a workflow">
          <p>See each handoff, and who owes the next one.</p>
        </Notice>
      )}
    </Split>
  );
}
