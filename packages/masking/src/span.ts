/** The part of a text from `start` up to, and without, `end`. */
export interface Span {
  start: number;
  end: number;
}

/**
 * Every match of a global pattern. The caller may move `pattern.lastIndex` forward to skip text.
 * `matchAll` copies its pattern on each call, which costs more than searching a short message.
 */
export function* matchesOf(pattern: RegExp, text: string): Generator<RegExpExecArray> {
  pattern.lastIndex = 0;
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) yield match;
}

/** What a sticky pattern matches at a position. */
export function matchAt(pattern: RegExp, text: string, position: number): RegExpExecArray | null {
  pattern.lastIndex = position;
  return pattern.exec(text);
}

export function endOf(match: RegExpExecArray): number {
  return match.index + match[0].length;
}

/** Where `part` stands, given that the match ends with it. */
export function spanAtEnd(match: RegExpExecArray, part: string): Span {
  return { start: endOf(match) - part.length, end: endOf(match) };
}

/** The line before a position, as far back as `limit` characters. */
export function lineBefore(text: string, position: number, limit: number): string {
  const before = text.slice(Math.max(0, position - limit), position);
  return before.slice(before.lastIndexOf('\n') + 1);
}
