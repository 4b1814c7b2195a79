import { count, escapeRegExp, oneLine, withoutControls } from '@confer/host';
import type { Message } from '@confer/protocol';
import { wrapAnsi } from 'fast-wrap-ansi';
import type { Span } from '../terminal.js';
import { messageTime } from '../times.js';
import type { Preview, Row } from './state.js';

/** How much of a long message is shown before the match. */
const LEAD_CHARACTERS = 120;

interface Size {
  width: number;
  height: number;
}

/** The session's facts, and then its messages: from the match on or, with no search, up to its end. */
export function previewLines(row: Row, preview: Preview | undefined, size: Size): Span[][] {
  const own = preview?.row === row ? preview : undefined;
  const total = own?.total === undefined ? '' : count(own.total, 'message');
  const facts = [row.ref, total, row.branch, row.cwd].filter(Boolean).join(' · ');
  const head: Span[][] = [[{ text: oneLine(facts), style: 'dim' }]];
  if (row.stopped) head.push([{ text: row.stopped.message, style: 'bad' }]);
  if (own?.failure) return [...head, ...wrapped(own.failure, size).map((text) => [{ text }])];

  const room = { width: size.width, height: Math.max(1, size.height - head.length) };
  const messages = own?.messages ?? [];
  return [...head, ...(row.around ? fromMatch(row, messages, room) : upToEnd(messages, room))];
}

function fromMatch({ matches = [] }: Row, messages: Message[], size: Size): Span[][] {
  const words = [...new Set(matches.flatMap(({ matched }) => matched))].filter(Boolean);
  const pattern = new RegExp(`(${words.map(escapeRegExp).join('|') || '(?!)'})`);
  const [first, ...rest] = messages;
  if (!first) return [];

  const match = matches.find(({ messageIndex }) => messageIndex === first.index);
  const at = first.text.search(pattern);
  // A message that is too long to be read for a preview may have its match in the part that was cut.
  const text = at < 0 ? (match?.snippet ?? first.text) : startingNear(first.text, at);
  const lines = [{ ...first, text }, ...rest].flatMap((message) => [
    headingOf(message),
    ...wrapped(message.text, size).map((line) =>
      line
        .split(pattern)
        .map((piece, index): Span => ({ text: piece, style: index % 2 === 1 ? 'highlight' : undefined })),
    ),
  ]);
  return lines.slice(0, size.height);
}

function startingNear(text: string, at: number): string {
  const lineStart = text.lastIndexOf('\n', at) + 1;
  const start = Math.max(lineStart, at - LEAD_CHARACTERS);
  return start === 0 ? text : `…${text.slice(start).toWellFormed()}`;
}

/** A long reply shows only its start, so that the prompt before it is there too. */
function upToEnd(messages: Message[], size: Size): Span[][] {
  const lines: Span[][] = [];
  for (const message of messages.toReversed()) {
    const left = size.height - lines.length - 1;
    if (left < 1) break;
    const share = message === messages[0] ? left : Math.min(left, Math.ceil(size.height / 2));
    const body = wrapped(message.text || `(${message.tools.join(', ')})`, size);
    const shown = body.length > share ? [...body.slice(0, share - 1), `${body[share - 1]}…`] : body;
    lines.unshift(headingOf(message), ...shown.map((text) => [{ text }]));
  }
  return lines;
}

function headingOf({ index, role, timestamp }: Message): Span[] {
  return [
    { text: `#${index} ${role}`, style: role === 'user' ? 'accent' : 'bold' },
    { text: ` ${messageTime(timestamp, true)}`, style: 'dim' },
  ];
}

/** Only as much as a screenful can hold is laid out. */
function wrapped(text: string, { width, height }: Size): string[] {
  const start = withoutControls(text.slice(0, width * height).toWellFormed()).replaceAll('\t', '  ');
  const lines = start.split('\n').filter((line) => line.trim());
  return lines.slice(0, height).flatMap((line) => wrapAnsi(line, width, { hard: true }).split('\n'));
}
