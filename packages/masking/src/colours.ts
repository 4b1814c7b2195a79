import type { Span } from './span.js';

/** Colours, cursor moves, links and titles. A lone escape goes too, or removing one code could complete another. */
const TERMINAL_CODES = /\x1b(?:\[[0-?]{0,64}[ -/]{0,4}[@-~]|\][^\x07\x1b\n]{0,2048}(?:\x07|\x1b\\)|\([A-B0])?/g;

/** Noise is the characters that printing drops, and colour codes that are written out, as in JSON or source code. */
const CONTROLS = /[\0-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]+/;
const WRITTEN_COLOUR = /\\{1,4}(?:u001[bB]|x1[bB]|033|e)\[[\d;]{0,32}[mK]/;
const NOISE = new RegExp(`${CONTROLS.source}|${WRITTEN_COLOUR.source}`, 'g');

export function withoutColours(text: string): string {
  return text.includes('\x1b') ? text.replace(TERMINAL_CODES, '') : text;
}

/** Noise can split a secret or its name, yet belongs to the text. So `find` reads a copy without it. */
export function findBehindNoise(text: string, find: (text: string) => Span[]): Span[] {
  const hasNoise = CONTROLS.test(text) || (text.includes('\\') && WRITTEN_COLOUR.test(text));
  if (!hasNoise) return find(text);
  const gaps: { at: number; length: number }[] = [];
  let removed = 0;
  const plain = text.replace(NOISE, (noise: string, index: number) => {
    gaps.push({ at: index - removed, length: noise.length });
    removed += noise.length;
    return '';
  });

  let next = 0;
  let shift = 0;
  /** Where a character of the copy stands in the text. Positions must be asked for in order. */
  function inText(position: number): number {
    for (let gap = gaps[next]; gap && gap.at <= position; gap = gaps[++next]) shift += gap.length;
    return position + shift;
  }
  return find(plain).map(({ start, end }) => ({ start: inText(start), end: inText(end - 1) + 1 }));
}
