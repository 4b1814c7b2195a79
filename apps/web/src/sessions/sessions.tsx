import { usageLine } from '@confer/host/pure';
import type { Viewer } from '@confer/protocol';
import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { useChanges } from '../live.js';
import { Heading, Notice, plural, SessionFacts, Split, Waiting } from '../parts.js';
import { useQuery } from '../query.js';
import { link, type Route } from '../route.js';
import { Continuations } from './continuations.js';
import { Conversation } from './conversation.js';
import { Finder } from './finder.js';
import { Tree } from './tree.js';

export function Sessions({ route, viewer }: { route: Route; viewer: Viewer }): VNode {
  const reference = route.path[0] === 'sessions' ? route.path[1] : undefined;
  return (
    <Split label="Sessions" side={<Finder viewer={viewer} chosen={reference} />} isOpen={reference !== undefined}>
      {reference ? (
        <SessionView key={reference} reference={reference} route={route} />
      ) : (
        <Notice title="Choose a session">
          <p>
            Press <kbd>/</kbd> to search what every agent has said, and <kbd>↓</kbd> to go through the results.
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
  const session = head.data;
  const usage = useQuery('usage', { session: reference }, version).data?.total;
  const isTree = route.path[2] === 'tree';
  const tabs = (
    <nav class="tabs" aria-label="This session">
      <a href={link(['sessions', reference])} aria-current={isTree ? undefined : 'page'}>
        Conversation
      </a>
      <a href={link(['sessions', reference, 'tree'])} aria-current={isTree ? 'page' : undefined}>
        Tree
      </a>
    </nav>
  );
  return (
    <>
      <Heading title={session?.name ?? reference} back="sessions" tabs={tabs}>
        {session && (
          <>
            <SessionFacts session={session} isLong />
            <span>{plural(session.total, 'message')}</span>
            {usage && usage.calls > 0 && <span class="used">{usageLine(usage)}</span>}
            <code>{session.ref}</code>
            <Continuations session={session} reference={reference} />
          </>
        )}
      </Heading>
      {session?.warnings.map((warning) => (
        <p key={warning} class="footnote">
          {warning}
        </p>
      ))}
      {isTree ? (
        <Tree reference={reference} />
      ) : session ? (
        <Conversation session={session} reference={reference} route={route} />
      ) : (
        <Waiting query={head} />
      )}
    </>
  );
}
