// `vrefer --outline` and `--commands`: a row for each prompt or call, which leads to its place in the conversation.
import type { ComponentChildren, VNode } from 'preact';
import { Badge, Footnotes, Notice, Pager, Waiting } from '../parts.js';
import { type Query, useQuery } from '../query.js';
import { link, numberIn } from '../route.js';
import { Scroll } from '../scroll.js';
import { Time } from '../time.js';
import type { PaneProps } from './pane.js';

const PAGE = 500;
const FILES_NAMED = 8;
const OUTCOMES = {
  ok: <Badge tone="good">ok</Badge>,
  failed: <Badge tone="bad">failed</Badge>,
  unknown: <Badge>no result</Badge>,
};

export function Outline({ session, reference, route }: PaneProps): VNode {
  const offset = numberIn(route.params, 'from') ?? 0;
  const query = useQuery('listPrompts', { session: reference, offset, limit: PAGE }, session);
  return (
    <Contents label="Outline" {...{ reference, query, offset }}>
      {query.data?.prompts.length === 0 && <Notice title="No prompts" />}
      {query.data?.prompts.map(({ index, timestamp, text, changedFiles }) => (
        <a key={index} class="entry" href={link(['sessions', reference, index])}>
          <span class="meta">
            #{index} <Time at={timestamp} exact />
          </span>
          <span>{text}</span>
          {changedFiles.length > 0 && (
            <code class="changed">
              → {changedFiles.slice(0, FILES_NAMED).join(', ')}
              {changedFiles.length > FILES_NAMED && ` +${changedFiles.length - FILES_NAMED}`}
            </code>
          )}
        </a>
      ))}
    </Contents>
  );
}

export function Calls({ session, reference, route }: PaneProps): VNode {
  const offset = numberIn(route.params, 'from') ?? 0;
  const query = useQuery('listCalls', { session: reference, offset, limit: PAGE }, session);
  return (
    <Contents label="Calls" {...{ reference, query, offset }}>
      {query.data?.calls.length === 0 && <Notice title="No tool calls to show" />}
      {query.data?.calls.map(({ index, ordinal, name, subject, outcome, failure }) => (
        <a key={`${index} ${ordinal}`} class="entry" href={link(['sessions', reference, index], { call: ordinal })}>
          <span class="meta">
            #{index} <b>{name}</b> {OUTCOMES[outcome]}
          </span>
          <code>{subject}</code>
          {failure && <code class="warning">{failure}</code>}
        </a>
      ))}
    </Contents>
  );
}

function Contents({
  label,
  reference,
  query,
  offset,
  children,
}: {
  label: string;
  reference: string;
  query: Query<{ nextOffset: number | null; warnings: string[] }>;
  offset: number;
  children: ComponentChildren;
}): VNode {
  if (!query.data) return <Waiting query={query} />;
  return (
    <Scroll id={`${label} ${reference} ${offset}`} label={label}>
      <div class="column entries">
        <Footnotes notes={query.data.warnings} />
        {children}
        <Pager param="from" offset={offset} size={PAGE} hasMore={query.data.nextOffset !== null} />
      </div>
    </Scroll>
  );
}
