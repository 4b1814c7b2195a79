import type { Message, ReadOutput } from '@confer/protocol';
import { commandOf, type MessagePart, partsOf } from '@confer/protocol/internal';
import type { VNode } from 'preact';
import { kept, useKept } from '../kept.js';
import { Footnotes, Waiting } from '../parts.js';
import { useQuery } from '../query.js';
import { link } from '../route.js';
import { Code, CommandLine } from '../text/code.js';
import { Prose, RawSwitch } from '../text/markdown.js';
import { Clipped } from '../text/plain.js';
import { Time } from '../time.js';
import { MAX_TOKENS } from './pages.js';

const FIRST_LINES_OF_CALL = 12;

interface Props {
  message: Message;
  session: ReadOutput;
  reference: string;
  /** The call that a link has led to, by its place among the message's. */
  targetCall?: number;
}

export function unfold(reference: string, index: number): void {
  kept.set(`open ${reference} ${index}`, true);
}

export function Turn({ message, session, reference, targetCall }: Props): VNode {
  const { index, role, text, timestamp, tools } = message;
  const id = `${reference} ${index}`;
  const [isOpen, setOpen] = useKept(`open ${id}`, false);
  const [wantsRaw, setRaw] = useKept(`raw ${id}`, false);
  // Only an agent writes Markdown. What a person has typed or pasted is shown as it is.
  const isRaw = wantsRaw || role === 'user';

  // The fold is set here and not on `toggle`, which comes a moment late and can undo a newer state.
  function toggle(event: MouseEvent): void {
    event.preventDefault();
    setOpen(!isOpen);
  }
  return (
    <div>
      <div class="meta">
        <b>{role === 'user' ? 'User' : session.kind}</b>
        <Time at={timestamp} exact />
        {role !== 'user' && text && <RawSwitch isRaw={wantsRaw} onChange={setRaw} />}
        <a href={link(['sessions', reference, index])} aria-label={`Link to message ${index}`}>
          #{index}
        </a>
      </div>
      {(tools.length > 0 || isOpen) && (
        <details class="tools" open={isOpen}>
          {/* biome-ignore lint/a11y/noStaticElementInteractions: a summary is a button */}
          <summary onClick={toggle}>{[...new Set(tools)].join(' · ') || 'Commands'}</summary>
          {isOpen && <WholeTurn {...{ message, session, reference, targetCall, isRaw }} />}
        </details>
      )}
      {text && !isOpen && <Prose id={id} text={text} isRaw={isRaw} />}
    </div>
  );
}

/** The text and the calls in the order in which they happened. Fetched only when unfolded, since calls are large. */
function WholeTurn({ message, session, reference, targetCall, isRaw }: Props & { isRaw: boolean }): VNode {
  const { index } = message;
  const id = `${reference} ${index}`;
  const input = { session: reference, start: index, end: index + 1, tools: true, maxTokens: MAX_TOKENS };
  // A call or a result can be added with no change to the message's text or its tools' names.
  const read = useQuery('readSession', input, session);
  if (!read.data) {
    return (
      <div aria-busy={!read.error}>
        <Prose id={id} text={message.text} isRaw={isRaw} />
        <Waiting query={read} />
      </div>
    );
  }
  const { messages, warnings, truncated, ref } = read.data;
  const parts = partsOf(messages[0] ?? message);
  const target = parts.filter(({ type }) => type === 'tool_call')[targetCall ?? -1];
  return (
    <div class="parts">
      {parts.map((part, at) =>
        part.label ? (
          <Call key={at} id={`${id} ${at}`} part={part} isTarget={part === target} />
        ) : (
          <Prose key={at} id={`${id} ${at}`} text={part.text} isRaw={isRaw} />
        ),
      )}
      <Footnotes notes={warnings} />
      {truncated && (
        <CommandLine
          purpose="cut short; to see all of it"
          line={`vrefer ${ref} --range ${index}:${index + 1} --tools`}
        />
      )}
    </div>
  );
}

function Call({ id, part, isTarget }: { id: string; part: MessagePart; isTarget: boolean }): VNode {
  const { type, label, isError, text } = part;
  const isCall = type === 'tool_call';
  const language = /^[[{]/.test(text) ? 'json' : '';
  return (
    <div
      class="call"
      data-call={isCall || undefined}
      aria-current={isTarget || undefined}
      data-tone={isError ? 'bad' : undefined}
    >
      <h3>{label}</h3>
      {text && (
        <Clipped id={id} text={text} lines={FIRST_LINES_OF_CALL}>
          {(shown) => <Code text={shown} language={language} copies={(isCall && commandOf(text)) || text} />}
        </Clipped>
      )}
    </div>
  );
}
