import { estimateTokens } from '@confer/host';
import type { SearchHit, SearchMatch, Session } from '@confer/protocol';
import type { StoredMessage } from '@confer/store';
import type { CorpusSession, Index } from './corpus.js';
import type { Match } from './matches.js';
import { gradeOf, type Ranked } from './rank.js';
import type { Excerpt } from './snippets.js';

const MESSAGES_AROUND = 2;
const MAX_TOKENS_AROUND = 4000;
export const MATCHES_PER_PAGE = 20;

export interface Showing {
  /** So many of the best matches are shown, unless a page of all of them is asked for. */
  maxMatches: number;
  matchPage: number | undefined;
  excerpt(message: StoredMessage, ranked: Ranked): Excerpt;
}

/** A ranked session as results show it: some of its matches, in conversation order, each with a snippet. */
export async function hitOf(source: Index, presented: Session, ranked: Ranked, showing: Showing): Promise<SearchHit> {
  const { session } = ranked;
  const { maxMatches, matchPage } = showing;
  const matches = (await ranked.withToolText?.()) ?? ranked.matches;
  const skipped = matchPage === undefined ? 0 : (matchPage - 1) * MATCHES_PER_PAGE;
  const inOrder = (some: Match[]): Match[] => some.toSorted((a, b) => a.index - b.index);
  const chosen =
    matchPage === undefined
      ? bestFirst(matches, ranked).slice(0, maxMatches)
      : bestFirst(inOrder(matches).slice(skipped, skipped + MATCHES_PER_PAGE), ranked);

  const loaded = new Map(ranked.best.map((message) => [message.index, message]));
  const wanted = inOrder(chosen).flatMap(({ index, shown }) => (shown || loaded.has(index) ? [] : index));
  for (const message of wanted.length > 0 ? await source.messagesAt(session.key, wanted) : []) {
    loaded.set(message.index, message);
  }
  const shownMatches = inOrder(chosen).map((match, at): SearchMatch => {
    const { index, role, shown } = match;
    const message = loaded.get(index) as StoredMessage;
    const { snippet, matched, inTool } = shown ?? showing.excerpt(message, ranked);
    const { timestamp = null, offset } = shown ?? message;
    const places = { messageIndex: index, ordinal: skipped + at + 1, rank: chosen.indexOf(match) + 1 };
    return { ...places, snippet, matched, role, timestamp, recordOffset: offset, inTool };
  });

  const best = shownMatches.find(({ rank }) => rank === 1);
  return {
    ...presented,
    source: 'transcript',
    matchCount: matches.length,
    nameMatched: ranked.name !== undefined,
    score: ranked.score,
    matches: shownMatches,
    around: best ? await around(source, session, best) : null,
  };
}

/** The messages that were read lead their grade. The others keep their order. */
function bestFirst(matches: readonly Match[], { best }: Ranked): Match[] {
  const places = new Map(best.map(({ index }, place) => [index, place]));
  const placeOf = ({ index, inTool, shown }: Match): number => {
    const isShowable = !inTool || shown !== undefined;
    return isShowable ? (places.get(index) ?? best.length) : best.length + 1;
  };
  return matches.toSorted((a, b) => gradeOf(b) - gradeOf(a) || placeOf(a) - placeOf(b));
}

/** The match with those of its neighbours that fit in a short read. */
async function around(
  source: Index,
  { key, total }: CorpusSession,
  { messageIndex, inTool }: SearchMatch,
): Promise<SearchHit['around']> {
  let [start, end] = [messageIndex, messageIndex + 1];
  // How long tool text is, the index does not know.
  if (inTool) return { messageIndex, range: [start, end], maxTokens: MAX_TOKENS_AROUND };

  const near = Array.from({ length: 2 * MESSAGES_AROUND + 1 }, (_, at) => messageIndex - MESSAGES_AROUND + at);
  const messages = await source.messagesAt(
    key,
    near.filter((index) => index >= 0 && index < total),
  );
  const costs = new Map(messages.map(({ index, text }) => [index, estimateTokens(text)]));
  const costOf = (index: number): number => costs.get(index) ?? Infinity;
  let left = MAX_TOKENS_AROUND - costOf(messageIndex);
  if (left < 0) return { messageIndex, range: [start, end], maxTokens: MAX_TOKENS_AROUND };
  for (let step = 0; step < MESSAGES_AROUND; step++) {
    if (costOf(end) <= left) left -= costOf(end++);
    if (costOf(start - 1) <= left) left -= costOf(--start);
  }
  return { messageIndex, range: [start, end] };
}
