// Relevance is BM25, taken twice: of the whole session, and of its best passage. A passage is three messages in a row,
// since a question and its answer are apart, and its best message counts again. Each of the two is divided by its
// highest value, and they are added.
//
// The index knows only which messages hold a word. That gives an estimate for every session. The best messages of the
// best sessions are then read, for how often they hold each word, how long they are, and which words are side by side.
import type { StoredMessage } from '@confer/store';
import { type CorpusSession, type Index, TITLE } from './corpus.js';
import type { Evidence, WeighedKeyword } from './evidence.js';
import { type Folded, fold } from './fold.js';
import { type Span, wholeMatches } from './terms.js';

const PASSAGE_MESSAGES = 3;
/** Of each session. More keywords can stand together in more ways, so they take more. */
const MESSAGES_READ_PER_KEYWORD = 6;
const MAX_MESSAGES_READ = 24;
const MAX_COUNT = 32;
// BM25's usual constants. A long message is less often padding than a long document is, so its length counts less.
const SATURATION = 1.2;
const SESSION_LENGTH_WEIGHT = 0.75;
const MESSAGE_LENGTH_WEIGHT = 0.5;
/** Two keywords in the query's order, with at most a stop word or two between them, count as half another. */
const PAIR_WEIGHT = 0.5;
const MAX_PAIR_GAP = 8;
/** A turn that ran or quotes a search repeats the words of others. */
const ECHO_WEIGHT = 0.25;

export interface Scores {
  whole: number;
  passage: number;
}

export interface Reading extends Scores {
  /** The messages that were read, best first. */
  best: StoredMessage[];
}

/** One number for each of some scores, from 0 to 2. */
export function combined(all: readonly Scores[]): number[] {
  const bestWhole = all.reduce((best, { whole }) => Math.max(best, whole), Number.MIN_VALUE);
  const bestPassage = all.reduce((best, { passage }) => Math.max(best, passage), Number.MIN_VALUE);
  return all.map(({ whole, passage }) => whole / bestWhole + passage / bestPassage);
}

export function estimate({ keywords, typicalTotal }: Evidence, session: CorpusSession): Scores {
  let whole = 0;
  for (const { mentions, sessionWeight } of keywords) {
    const count = mentions.get(session.key)?.length ?? 0;
    whole += sessionWeight * saturated(count, session.total / typicalTotal, SESSION_LENGTH_WEIGHT);
  }
  if (keywords.length <= 1) return { whole, passage: 0 };
  let passage = 0;
  for (const merit of meritOfMessages(keywords, session).values()) passage = Math.max(passage, merit);
  return { whole, passage };
}

/** The indexes of a session's messages that hold a keyword, most promising first. */
export function mentioningMessages({ keywords }: Evidence, session: CorpusSession): number[] {
  const promising = [...meritOfMessages(keywords, session)].filter(([index]) => index !== TITLE);
  return promising.sort(([a, ofA], [b, ofB]) => ofB - ofA || a - b).map(([index]) => index);
}

/** By message: the weight of its own keywords, and again of all that it or a neighbour holds. */
function meritOfMessages(keywords: readonly WeighedKeyword[], { key, total }: CorpusSession): Map<number, number> {
  const merit = new Map<number, number>();
  const lists = keywords.map(({ mentions }) => mentions.get(key)?.filter(({ index }) => index < total) ?? []);
  for (const list of lists) for (const { index } of list) merit.set(index, 0);

  for (const [at, list] of lists.entries()) {
    const weight = keywords[at]?.messageWeight ?? 0;
    let reached = TITLE - 1;
    for (const { index, flagged } of list) {
      const share = flagged ? weight * ECHO_WEIGHT : weight;
      merit.set(index, (merit.get(index) ?? 0) + share);
      for (let near = Math.max(index - 1, reached + 1); near <= index + 1; near++) {
        const before = merit.get(near);
        if (before !== undefined) merit.set(near, before + share);
      }
      reached = index + 1;
    }
  }
  return merit;
}

/** How often a text holds each keyword, and after those each pair of keywords. */
interface Counted {
  counts: number[];
  length: number;
}

/** The scores of sessions, by reading them. They compare only with each other. */
export async function measure(
  index: Index,
  evidence: Evidence,
  sessions: readonly CorpusSession[],
): Promise<Reading[]> {
  const { keywords, typicalTotal } = evidence;
  const read = await Promise.all(sessions.map((session) => readBest(index, evidence, session)));
  const lengths = read.flat().map(({ text }) => text.length);
  const typicalLength = Math.max(1, sum(lengths) / Math.max(1, lengths.length));
  const weights = keywords.map(({ messageWeight }) => messageWeight);
  const pairWeights = weights.slice(1).map((weight, at) => PAIR_WEIGHT * Math.min(weight, weights[at] ?? 0));

  function scoreOf(parts: Counted[], messages: number): number {
    const length = sum(parts.map((part) => part.length)) + (messages - parts.length) * typicalLength;
    const scores = [...weights, ...pairWeights].map((weight, at) => {
      const count = sum(parts.map(({ counts }) => counts[at] ?? 0));
      return weight * saturated(count, length / (messages * typicalLength), MESSAGE_LENGTH_WEIGHT);
    });
    return sum(scores);
  }

  return sessions.map((session, at) => {
    const messages = read[at] ?? [];
    const counted = new Map(messages.map((message) => [message.index, countIn(message, keywords)]));
    if (session.title) counted.set(TITLE, countIn({ text: session.title }, keywords));

    const passages = new Map<number, number>();
    for (const [own, part] of counted) {
      const starts = Array.from({ length: PASSAGE_MESSAGES }, (_, back) => own - back);
      const around = starts.map((start) => {
        const parts = Array.from({ length: PASSAGE_MESSAGES }, (_, step) => counted.get(start + step) ?? []);
        return scoreOf(parts.flat(), PASSAGE_MESSAGES);
      });
      passages.set(own, scoreOf([part], 1) + Math.max(...around));
    }

    const whole = keywords.map(({ mentions, sessionWeight }, position) => {
      const unread = mentions.get(session.key)?.filter((mention) => !counted.has(mention.index)) ?? [];
      const count = unread.length + sum([...counted.values()].map(({ counts }) => counts[position] ?? 0));
      return sessionWeight * saturated(count, session.total / typicalTotal, SESSION_LENGTH_WEIGHT);
    });
    // With one keyword, the shortest message would always be the best.
    const meritOf = ({ index }: StoredMessage): number =>
      (keywords.length > 1 ? passages.get(index) : counted.get(index)?.counts[0]) ?? 0;
    const best = messages.toSorted((a, b) => meritOf(b) - meritOf(a));
    return { whole: sum(whole), passage: Math.max(0, ...passages.values()), best };
  });
}

async function readBest(index: Index, evidence: Evidence, session: CorpusSession): Promise<StoredMessage[]> {
  const amount = Math.min(MAX_MESSAGES_READ, evidence.keywords.length * MESSAGES_READ_PER_KEYWORD);
  const indexes = mentioningMessages(evidence, session).slice(0, amount);
  if (indexes.length === 0) return [];
  return index.messagesAt(
    session.key,
    indexes.sort((a, b) => a - b),
  );
}

function countIn(
  { text, flagged }: Pick<StoredMessage, 'text' | 'flagged'>,
  keywords: readonly WeighedKeyword[],
): Counted {
  const folded = fold(text);
  const places = keywords.map((keyword) => placesOf(keyword, folded));
  const pairs = places.slice(1).map((later, at) => later.filter((span) => follows(span, places[at] ?? [])));
  const counts = [...places, ...pairs].map(({ length }) => (flagged ? Math.min(length, ECHO_WEIGHT) : length));
  return { counts, length: text.length };
}

function placesOf({ spellings }: WeighedKeyword, text: Folded): Span[] {
  return spellings.flatMap((spelling) => wholeMatches(spelling, text, MAX_COUNT));
}

function follows(span: Span, earlier: readonly Span[]): boolean {
  return earlier.some(({ start, end }) => span.start >= start && span.start - end <= MAX_PAIR_GAP);
}

/** More occurrences count for ever less, and for less in a text that is longer than usual (1). */
export function saturated(count: number, length: number, lengthWeight = SESSION_LENGTH_WEIGHT): number {
  return (count * (SATURATION + 1)) / (count + SATURATION * (1 - lengthWeight + lengthWeight * length));
}

function sum(amounts: readonly number[]): number {
  return amounts.reduce((all, amount) => all + amount, 0);
}
