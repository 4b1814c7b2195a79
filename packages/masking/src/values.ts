// Where a value ends. Each reader takes a limit, so that a value can be judged by its start before it is read whole.
import { matchAt, type Span } from './span.js';

/** A quote, with the backslashes that it has inside JSON, or inside JSON in JSON. */
export const QUOTE = String.raw`\\{0,7}["'\x60]`;
/** A value is judged by this much of it. */
export const SAMPLE_LENGTH = 200;

const OPENING_QUOTE = /(?:[bru@](?=["']))?(\\{0,7})("""|'''|["'`“‘])/y;
const TYPOGRAPHIC_CLOSERS: Record<string, string> = { '“': '”', '‘': '’' };

/** The inside of the string that opens at `position`. One that is not closed runs to the end of its line. */
export function readQuoted(text: string, position: number, limit = Infinity): Span | undefined {
  const [opening, escapes = '', quote = ''] = matchAt(OPENING_QUOTE, text, position) ?? [];
  if (!opening) return undefined;
  const closer = TYPOGRAPHIC_CLOSERS[quote] ?? quote;
  const start = position + opening.length;
  const last = Math.min(text.length, start + limit);
  // Each level of JSON doubles the backslashes: where \" closes the string, \\\" is a quote inside it.
  const period = 2 * (escapes.length + 1);
  let backslashes = 0;
  for (let at = start; at < last; at++) {
    const character = text[at];
    if (character === '\n' || character === '\r') return { start, end: at };
    if (character === closer[0] && text.startsWith(closer, at)) {
      if (backslashes % period === escapes.length) return { start, end: at - escapes.length };
      if (backslashes < escapes.length) return { start, end: at - backslashes };
    }
    backslashes = character === '\\' ? backslashes + 1 : 0;
  }
  return { start, end: last };
}

/** What ends a value without quotes, by where it stands. */
export const ENDS = {
  /** A space, a quote, a tag, a written-out line break, or the next field of a list. */
  word: /[\s`，。；）]|\\{0,7}["'](?![A-Za-z\d])|\\{1,4}[nr]|<\/|[&;,](?=[\w.-]{1,40}=|["'\\])|&&/,
  query: /[\s"'`&#<>\\)]/,
  connectionString: /[;\r\n"'`]|\\{1,4}["nr]/,
  line: /[\r\n]|[ \t]#/,
  /** A line of a file that is quoted in JSON. */
  escapedLine: /[\r\n]|[ \t]#|\\{1,4}[nr]|(?<!\\)"/,
  element: /[<\r\n]/,
};

export function readUntil(ending: RegExp, text: string, start: number, limit = Infinity): Span {
  const rest = text.slice(start, start + limit);
  const length = rest.search(ending);
  return { start, end: start + (length < 0 ? rest.length : length) };
}

/** Without the spaces or the punctuation that belong to the text around it. */
export function trimEnd(text: string, { start, end }: Span, characters: string): Span {
  let last = end;
  while (last > start && characters.includes(text.charAt(last - 1))) last--;
  return { start, end: last };
}

/** One argument of a command, with or without quotes. */
export function readArgument(text: string, position: number, limit = Infinity): Span {
  return readQuoted(text, position, limit) ?? trimEnd(text, readUntil(ENDS.word, text, position, limit), ',;)');
}

export function textOf(text: string, { start, end }: Span): string {
  return text.slice(start, end);
}
