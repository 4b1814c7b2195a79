// Where each keyword of a query is, and how rare it is among the sessions that the search covers. Other sessions
// count for nothing, so a visitor's results tell nothing about those that it may not see.
import type { Role } from '@confer/protocol';
import { type Corpus, type CorpusSession, TITLE } from './corpus.js';
import { fold } from './fold.js';
import { findMatches, type Match, type SessionMatches } from './matches.js';
import { holdsWhole, termQuery } from './query.js';
import type { Term } from './terms.js';

/** So many sessions are weighed: those that hold the most of the rarest keywords. */
const MAX_CANDIDATES = 1000;
const MAX_WORDS_PER_ROOT = 4001;

export const IN_TITLE: Match = { index: TITLE, role: 'user', flagged: false, whole: true };

export interface Keyword {
  term: Term;
  /** What is looked for: the term itself, or its near spellings. */
  spellings: Term[];
  /** Where it is, once that is known. A title counts as the message `TITLE`. */
  mentions?: Mentions;
}

/** By session key, in order. It may hold sessions that are not covered. */
export type Mentions = Map<string, Match[]>;

export interface WeighedKeyword extends Required<Keyword> {
  /** How many of the covered sessions hold it. */
  sessions: number;
  /** BM25's inverse frequency, among sessions and among messages. */
  sessionWeight: number;
  messageWeight: number;
}

export interface Evidence {
  keywords: WeighedKeyword[];
  candidates: CorpusSession[];
  /** How many messages a session has on average. */
  typicalTotal: number;
}

export interface Limits {
  /** Only the sessions with these keys. */
  within?: readonly string[];
  role?: Role;
}

export async function gatherEvidence(corpus: Corpus, keywords: readonly Keyword[], limits: Limits): Promise<Evidence> {
  const known: (Mentions | undefined)[] = [];
  for (const keyword of keywords) known.push(keyword.mentions ?? (await findMentions(corpus, keyword, limits)));
  const { candidates, unseen, coveredShare } = await pickCandidates(corpus, known, limits.within);
  const keys = candidates.map(({ key }) => key);
  const size = await corpus.size();
  const typicalTotal = averageTotal(candidates);

  const weighed: WeighedKeyword[] = [];
  for (const [at, keyword] of keywords.entries()) {
    // The index declined a word that is too common, so the candidates stand for all sessions.
    const isSampled = known[at] === undefined;
    const mentions = known[at] ?? (await findMentions(corpus, keyword, limits, keys)) ?? new Map();
    const scale = isSampled ? size / Math.max(1, keys.length) : 1;
    const [seen, others] = [countIn(mentions, keys), countIn(mentions, isSampled ? [] : unseen)];
    const sessions = seen.sessions * scale + others.sessions * coveredShare;
    const messages = seen.messages * scale + others.messages * coveredShare;
    const [sessionWeight, messageWeight] = [weightOf(sessions, size), weightOf(messages, size * typicalTotal)];
    weighed.push({ ...keyword, mentions, sessions, sessionWeight, messageWeight });
  }
  return { keywords: weighed, candidates, typicalTotal };
}

/** A query of one keyword needs no weights, and its matches say where that is. */
export function evidenceOfMatches(term: Term | undefined, found: readonly SessionMatches[]): Evidence {
  const candidates = found.map(({ session }) => session);
  const mentions: Mentions = new Map();
  for (const { session, matches } of found) {
    const hasToolMatches = matches.some(({ inTool }) => inTool);
    mentions.set(session.key, hasToolMatches ? matches.filter(({ inTool }) => !inTool) : matches);
  }
  const weights = { sessions: found.length, sessionWeight: 1, messageWeight: 1 };
  const keywords = term ? [{ term, spellings: [term], mentions, ...weights }] : [];
  return { keywords, candidates, typicalTotal: averageTotal(candidates) };
}

/** The whole matches of one term, also where the index alone cannot tell them. */
export async function readMentions(
  corpus: Corpus,
  term: Term,
  limits: Limits & { tools?: boolean },
): Promise<Mentions> {
  const { found } = await findMatches(corpus, termQuery([term]), limits);
  const mentions: Mentions = new Map();
  for (const { session, matches, name } of found) {
    const own = [...(name?.whole ? [IN_TITLE] : []), ...matches.filter(({ whole }) => whole)];
    if (own.length > 0) mentions.set(session.key, own);
  }
  return mentions;
}

/** Undefined for a word that the index declines without `keys`. */
async function findMentions(
  corpus: Corpus,
  { term, spellings }: Keyword,
  limits: Limits,
  keys?: readonly string[],
): Promise<Mentions | undefined> {
  const { index, originals } = corpus;
  const { role } = limits;
  if (!term.judge) return readMentions(corpus, term, limits);

  const forms = new Set<string>();
  for (const { text, fragments, judge } of spellings) {
    const words = await index.wordsContaining(fragments[0] ?? text, MAX_WORDS_PER_ROOT);
    // A root that is inside very many words may have hidden even the commonest forms.
    const usual = words.length < MAX_WORDS_PER_ROOT ? [] : ['', 's', 'es', 'ed', 'ing'].map((ending) => text + ending);
    for (const word of [...words, ...usual]) if (judge?.(word) === 'whole') forms.add(word);
  }
  const postings = await index.postings([...forms], [], keys);
  if (!postings) return undefined;

  const mentions: Mentions = new Map(postings);
  if (role) {
    for (const [key, all] of postings) {
      const own = all.filter((posting) => posting.role === role && posting.index !== TITLE);
      if (own.length > 0) mentions.set(key, own);
      else mentions.delete(key);
    }
    return mentions;
  }
  for (const [key, title] of (await originals?.titles()) ?? []) {
    const texts = [fold(title)];
    const isNamed = spellings.some((spelling) => holdsWhole(texts, spelling));
    if (isNamed) mentions.set(key, [IN_TITLE, ...(mentions.get(key) ?? [])]);
  }
  return mentions;
}

interface Picked {
  candidates: CorpusSession[];
  /** The keys that were not looked up, and the share of them that is likely to be covered. */
  unseen: string[];
  coveredShare: number;
}

async function pickCandidates(
  corpus: Corpus,
  known: readonly (Mentions | undefined)[],
  within: readonly string[] | undefined,
): Promise<Picked> {
  // A rough score, from the index alone: a keyword counts for more if it is rare, and up to twice if it is repeated.
  const merit = new Map<string, number>();
  for (const mentions of known.flatMap((some) => some ?? [])) {
    const weight = 1 / Math.log2(1 + mentions.size);
    for (const [key, { length }] of mentions) {
      merit.set(key, (merit.get(key) ?? 0) + weight * (2 - 1 / length));
    }
  }
  const keys = within?.filter((key) => merit.has(key)) ?? [...merit.keys()];
  if (keys.length > MAX_CANDIDATES) keys.sort((a, b) => (merit.get(b) ?? 0) - (merit.get(a) ?? 0));

  const candidates: CorpusSession[] = [];
  let seen = 0;
  for (; seen < keys.length && candidates.length < MAX_CANDIDATES / 2; seen += MAX_CANDIDATES) {
    candidates.push(...(await corpus.sessions(keys.slice(seen, seen + MAX_CANDIDATES))));
  }
  const coveredShare = candidates.length / Math.max(1, seen);
  if (candidates.length === 0 && known.includes(undefined)) {
    candidates.push(...(await corpus.sessions(within, MAX_CANDIDATES)));
  }
  return { candidates, unseen: keys.slice(seen), coveredShare };
}

function countIn(mentions: Mentions, keys: readonly string[]): { sessions: number; messages: number } {
  let [sessions, messages] = [0, 0];
  for (const key of keys) {
    const length = mentions.get(key)?.length ?? 0;
    sessions += Math.min(1, length);
    messages += length;
  }
  return { sessions, messages };
}

function weightOf(holders: number, all: number): number {
  return Math.log(1 + (Math.max(0, all - holders) + 0.5) / (holders + 0.5));
}

function averageTotal(sessions: readonly CorpusSession[]): number {
  return Math.max(1, sessions.reduce((sum, { total }) => sum + total, 0) / Math.max(1, sessions.length));
}
