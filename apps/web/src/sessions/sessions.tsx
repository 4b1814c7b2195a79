import { usageLine } from '@confer/host/pure';
import type { Viewer } from '@confer/protocol';
import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { Heading, Split, Tabs } from '../layout.js';
import { useChanges } from '../live.js';
import { Footnotes, Notice, Waiting } from '../parts.js';
import { useQuery } from '../query.js';
import type { Route } from '../route.js';
import { plural } from '../wording.js';
import { Calls, Outline } from './contents.js';
import { Conversation } from './conversation.js';
import { SessionFacts } from './facts.js';
import { choicesIn } from './filters.js';
import { Finder } from './finder.js';
import { Matches } from './matches.js';
import type { PaneProps } from './pane.js';
import { Relatives } from './relatives.js';
import { Tree } from './tree.js';

const TABS = { Conversation: '', Outline: 'outline', Calls: 'calls', Tree: 'tree' };
const PANES: Record<string, (props: PaneProps) => VNode> = {
  outline: Outline,
  calls: Calls,
  tree: Tree,
  matches: Matches,
};

export function Sessions({ route, viewer }: { route: Route; viewer: Viewer }): VNode {
  const reference = route.path[0] === 'sessions' ? route.path[1] : undefined;
  const finder = <Finder route={route} viewer={viewer} chosen={reference} />;
  return (
    <Split label="Sessions" side={finder} isOpen={reference !== undefined}>
      {reference ? (
        <SessionView key={reference} reference={reference} route={route} />
      ) : (
        <Notice title="Choose a session">
          <p>
            Press <kbd>/</kbd> to search what every agent has said, <kbd>↓</kbd> to go through the results,{' '}
            <kbd>Enter</kbd> to read one, and <kbd>Esc</kbd> to come back.
          </p>
        </Notice>
      )}
    </Split>
  );
}

function SessionView({ reference, route }: { reference: string; route: Route }): VNode {
  const [id, setId] = useState<string>();
  const version = useChanges('session', id);
  const head = useQuery('readSession', { session: reference, start: 0, end: 0 }, version);
  useEffect(() => setId((known) => head.data?.sessionId ?? known), [head.data]);
  const usage = useQuery('usage', { session: reference }, version).data?.total;
  const session = head.data;
  if (!session) {
    return (
      <>
        <Heading title={reference} back="sessions" />
        <Waiting query={head} />
      </>
    );
  }

  const [, , tab = ''] = route.path;
  const parts: Record<string, string> = choicesIn(route).q ? { ...TABS, Matches: 'matches' } : TABS;
  const tabs = <Tabs label="This session" path={['sessions', reference]} parts={parts} current={tab} />;
  // In a conversation, what follows the reference is the number of a message.
  const Pane = (Object.values(parts).includes(tab) && PANES[tab]) || Conversation;
  return (
    <>
      <Heading title={session.name} back="sessions" tabs={tabs}>
        <SessionFacts session={session} isLong />
        <span>{plural(session.total, 'message')}</span>
        {usage && usage.calls > 0 && <span class="used">{usageLine(usage)}</span>}
        <code>{session.ref}</code>
        <Relatives session={session} reference={reference} />
      </Heading>
      <Footnotes
        notes={[...session.warnings, session.stopped && `Its last answer failed: ${session.stopped.message}`]}
      />
      <Pane session={session} reference={reference} route={route} />
    </>
  );
}
