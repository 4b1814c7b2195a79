import type { Answer } from '@confer/protocol';

const SPAN = String.raw`#?(\d{1,9})(?: ?(?:[-–]|to) ?#?(\d{1,9}))?`;
/** In a list, a number followed by an ordinary word is prose again: "msg 3, 20 requests a second". */
const FURTHER = String.raw`(?:,? (?:and|or|&) |, ?)${SPAN}(?![\d%]|\.\d| ?(?!(?:and|or) )[a-z])`;
export const CITATION = new RegExp(String.raw`\bmsgs?\.? ?${SPAN}(?:${FURTHER})*`, 'gi');

/** The message numbers that an answer cites, as in "msg 3", "msgs 3-5" and "msg 3, 7 and 9". */
export function citationsIn(answer: string, total: number): Pick<Answer, 'citations' | 'invalidCitations'> {
  const cited = new Set<number>();
  for (const span of new Set(answer.match(CITATION))) {
    for (const [, first, last = first] of span.matchAll(new RegExp(SPAN, 'g'))) {
      const [from, to] = [Number(first), Math.max(Number(first), Number(last))];
      cited.add(from).add(to);
      for (let index = from; index < Math.min(to, total); index++) cited.add(index);
    }
  }
  const sorted = [...cited].sort((a, b) => a - b);
  return {
    citations: sorted.filter((index) => index < total),
    invalidCitations: sorted.filter((index) => index >= total),
  };
}
