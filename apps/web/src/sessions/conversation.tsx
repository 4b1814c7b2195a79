import type { Message, ReadOutput } from '@confer/protocol';
import { partsOf } from '@confer/protocol/internal';
import type { VNode } from 'preact';
import { useEffect, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { Code, Markdown } from '../markdown.js';
import { Notice, Time, Waiting } from '../parts.js';
import { useQuery } from '../query.js';
import { link, type Route } from '../route.js';
import { useMessages } from './pages.js';
import { useVirtualRows } from './virtual.js';

const NEAR_END_PIXELS = 60;

export function Conversation({
  session,
  reference,
  route,
}: {
  session: ReadOutput;
  reference: string;
  route: Route;
}): VNode {
  const scroller = useRef<HTMLElement>(null);
  const rows = useVirtualRows(scroller, session.total);
  const items = rows.getVirtualItems();
  const messages = useMessages(reference, session, items[0]?.index ?? 0, items.at(-1)?.index ?? 0);
  const target = /^\d+$/.test(route.path[2] ?? '') ? Math.min(Number(route.path[2]), session.total - 1) : undefined;

  // Rows change height as they load, so the view is held on its place until the reader moves it.
  const held = useRef<number | 'end'>(undefined);
  const release = (): void => {
    held.current = undefined;
  };
  const known = useRef({ total: session.total, isAtEnd: false });
  useLayoutEffect(() => {
    held.current = target;
  }, [route]);
  useLayoutEffect(() => {
    const element = scroller.current;
    if (!element) return;
    if (session.total > known.current.total && known.current.isAtEnd && held.current === undefined)
      held.current = 'end';
    const place = held.current === 'end' ? element.scrollHeight : rows.measurementsCache[held.current ?? -1]?.start;
    if (place !== undefined) element.scrollTop = place - 12;
    known.current = {
      total: session.total,
      isAtEnd: element.scrollHeight - element.scrollTop - element.clientHeight < NEAR_END_PIXELS,
    };
  });
  useEffect(() => {
    if (!document.activeElement?.closest('.side')?.checkVisibility()) scroller.current?.focus();
  }, []);

  function onKeyDown(event: KeyboardEvent): void {
    release();
    if (event.key !== 'End' && event.key !== 'Home') return;
    event.preventDefault();
    held.current = event.key === 'End' ? 'end' : undefined;
    scroller.current?.scrollTo(0, event.key === 'End' ? scroller.current.scrollHeight : 0);
  }

  return (
    <>
      {messages.error && <Waiting query={messages} />}
      <section
        class="scroll"
        ref={scroller}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
        tabIndex={0}
        aria-label="Messages"
        onWheel={release}
        onPointerDown={release}
        onKeyDown={onKeyDown}
      >
        {session.total === 0 && <Notice title="This session has no messages" />}
        <div class="messages" style={{ height: `${rows.getTotalSize()}px` }}>
          {items.map(({ index, start }) => {
            const message = messages.at(index);
            return (
              <article
                key={index}
                ref={rows.measureElement}
                class="message"
                data-index={index}
                data-role={message?.role}
                data-target={String(index === target)}
                style={{ transform: `translateY(${start}px)` }}
              >
                {message ? <Turn {...{ message, session, reference }} marks={route.marks} /> : <div class="pending" />}
              </article>
            );
          })}
        </div>
      </section>
    </>
  );
}

function Turn({
  message,
  session,
  reference,
  marks,
}: {
  message: Message;
  session: ReadOutput;
  reference: string;
  marks: string[];
}): VNode {
  const { index, role, text, timestamp, tools } = message;
  const [isOpen, setOpen] = useState(false);
  return (
    <div>
      <div class="meta">
        <b>{role === 'user' ? 'User' : session.kind}</b>
        <Time at={timestamp} exact />
        <a href={link(['sessions', reference, index])} aria-label={`Link to message ${index}`}>
          #{index}
        </a>
      </div>
      {tools.length > 0 && (
        <details class="tools" onToggle={(event) => setOpen(event.currentTarget.open)}>
          <summary>{tools.join(' · ')}</summary>
          {isOpen && <WholeTurn reference={reference} message={message} marks={marks} />}
        </details>
      )}
      {text && !isOpen && <Markdown text={text} marks={marks} />}
    </div>
  );
}

/** The text and the calls in the order in which they happened. Fetched only when unfolded, since calls are large. */
function WholeTurn({ reference, message, marks }: { reference: string; message: Message; marks: string[] }): VNode {
  const { index } = message;
  const version = message.text.length + message.tools.length;
  const read = useQuery('readSession', { session: reference, start: index, end: index + 1, tools: true }, version);
  if (!read.data) {
    return (
      <>
        <Markdown text={message.text} marks={marks} />
        <Waiting query={read} />
      </>
    );
  }
  const { messages, warnings, truncated, ref } = read.data;
  return (
    <>
      {partsOf(messages[0] ?? message).map(({ label, text }, at) =>
        label ? (
          <div key={at} class="call">
            <h3>{label}</h3>
            <Code text={text} language={/^[[{]/.test(text) ? 'json' : ''} marks={marks} />
          </div>
        ) : (
          <Markdown key={at} text={text} marks={marks} />
        ),
      )}
      {warnings.map((warning) => (
        <p key={warning}>{warning}</p>
      ))}
      {truncated && (
        <p>
          Cut short. For all of it:{' '}
          <code>
            vrefer {ref} --range {index}:{index + 1} --tools
          </code>
        </p>
      )}
    </>
  );
}
