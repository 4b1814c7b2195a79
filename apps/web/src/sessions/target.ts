// What a link into a conversation leads to: a message, and in it perhaps a call or the place of a snippet.
// That place is known by the letters and digits around it, since Markdown and snippets change all signs and spaces.
import type { SearchMatch } from '@confer/protocol';
import { link, numberIn, type Route } from '../route.js';
import { patternOf } from '../text/marks.js';

const LETTERS_AROUND = 24;
const MAX_MARKS = 8;

export interface Target {
  index: number;
  /** Its place among the message's calls. */
  call?: number;
  /** What it leads to is among the tool calls. */
  unfolds: boolean;
  /** The letters before the marked word, and those from its start. */
  near: string[];
}

export function targetOf({ path, params }: Route, total: number): Target | undefined {
  const [, , index = ''] = path;
  if (!/^\d+$/.test(index)) return undefined;
  const call = numberIn(params, 'call');
  const near = params.get('near')?.split('-') ?? [];
  return { index: Math.min(Number(index), total - 1), call, near, unfolds: call !== undefined || params.has('unfold') };
}

/** Leads to a match. `words` are what the search found anywhere in that session, and are marked too. */
export function linkToMatch(reference: string, match: SearchMatch, words: readonly string[]): string {
  return link(['sessions', reference, match.messageIndex], {
    mark: [...new Set([...match.matched, ...words])].slice(0, MAX_MARKS),
    near: nearOf(match),
    unfold: match.inTool ? 1 : undefined,
  });
}

/** The parameter `near`, for the first marked word of a snippet. */
function nearOf({ snippet, matched }: SearchMatch): string | undefined {
  const pattern = patternOf(matched);
  const at = pattern ? snippet.search(pattern) : -1;
  if (at < 0) return undefined;
  const before = lettersOf(snippet.slice(0, at)).slice(-LETTERS_AROUND);
  return `${before}-${lettersOf(snippet.slice(at)).slice(0, LETTERS_AROUND)}`;
}

/** The element to bring into view, in the target's row. */
export function findSpot(row: Element, { call, near: [before = '', after = ''] }: Target): Element | undefined {
  if (call !== undefined) return row.querySelectorAll('[data-call]')[call];
  const { letters, marks } = readMarks(row);
  let best: { mark?: Element; score: number } = { score: -1 };
  for (const [mark, at] of marks) {
    // The mark wins whose surroundings agree with the snippet's for the most letters.
    let back = 0;
    let forth = 0;
    while (back < before.length && letters[at - 1 - back] === before.at(-1 - back)) back++;
    while (forth < after.length && letters[at + forth] === after[forth]) forth++;
    if (back + forth > best.score) best = { mark, score: back + forth };
  }
  return best.mark;
}

/** A row's letters, and where among them each mark starts. */
function readMarks(row: Element): { letters: string; marks: Map<Element, number> } {
  const marks = new Map<Element, number>();
  let letters = '';
  const texts = document.createTreeWalker(row, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const { parentElement: parent, textContent } = texts.currentNode;
    if (parent?.matches('mark')) marks.set(parent, letters.length);
    letters += lettersOf(textContent ?? '');
  }
  return { letters, marks };
}

function lettersOf(text: string): string {
  return text.replace(/[^\p{L}\p{N}]+/gu, '');
}
