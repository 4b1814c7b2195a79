// The sessions that hold some of a query's keywords, or near spellings of them. Quoted phrases, excluded words and
// filters hold here as they do for exact matches.
import type { ClosestSession, Session } from '@confer/protocol';
import { type Corpus, type CorpusSession, TITLE } from './corpus.js';
import { type Evidence, gatherEvidence, IN_TITLE, type Keyword, type Limits, readMentions } from './evidence.js';
import { fold } from './fold.js';
import { hitOf } from './hits.js';
import { withoutParts } from './keywords.js';
import type { Match, SessionMatches } from './matches.js';
import type { SearchPlan } from './plan.js';
import { holdsWhole } from './query.js';
import { type Ranked, rank } from './rank.js';
import { mentioningMessages } from './relevance.js';
import { excerptOf } from './snippets.js';
import { nearWords } from './spelling.js';
import type { Term } from './terms.js';

const MAX_MATCHES_SHOWN = 5;
/** Each costs a pass over the agents' files. */
const MAX_WORDS_SOUGHT_IN_TOOLS = 3;

interface Wanted {
  amount: number;
  /** The exact matches. */
  hits: readonly SessionMatches[];
  limits: Limits;
}

export async function findClosest(
  corpus: Corpus,
  plan: SearchPlan,
  known: Evidence,
  { amount, hits, limits }: Wanted,
): Promise<ClosestSession[]> {
  // Where there is an exact match, every word was spelt as someone wrote it.
  const evidence = hits.length > 0 ? known : await widen(corpus, known, limits, plan.input.tools);
  const { keywords } = evidence;
  const taken = new Set(hits.map(({ session }) => session.key));
  const candidates = evidence.candidates.filter(({ key }) => !taken.has(key) && mayBeClose(evidence, key));
  const allowed = await withoutExcluded(corpus, candidates, plan.query.excluded);
  const found = allowed.map((session) => ({ session, matches: matchesIn(evidence, session) }));
  const named = found.map((own) => (own.matches.length > 0 ? own : { ...own, matches: [IN_TITLE] }));

  const ranked = await rank(corpus.index, evidence, named, amount);
  const shown = await corpus.present(ranked.map(({ session }) => session.key));
  const weights = new Map(
    keywords.flatMap((keyword) => keyword.spellings.map((term) => [term, keyword.messageWeight])),
  );

  async function present(own: Ranked, at: number): Promise<ClosestSession> {
    const { key } = own.session;
    const matches = own.matches.filter(({ index }) => index !== TITLE);
    const hit = await hitOf(
      corpus.index,
      shown[at] as Session,
      { ...own, matches },
      {
        maxMatches: MAX_MATCHES_SHOWN,
        matchPage: plan.input.matchPage,
        excerpt({ text }) {
          const texts = [fold(text)];
          const held = [...weights.keys()].filter((term) => holdsWhole(texts, term));
          return excerptOf(texts, held, (term) => weights.get(term) ?? 0);
        },
      },
    );
    const held = keywords.filter(({ mentions }) => mentions.has(key));
    const missed = keywords.filter((keyword) => !held.includes(keyword)).map(({ term }) => term.text);
    const respelt = held.filter(({ term, spellings }) => spellings[0] !== term);
    return {
      ...hit,
      nameMatched: held.some(({ mentions }) => mentions.get(key)?.[0]?.index === TITLE),
      missed: withoutParts(missed, plan.input.query ?? ''),
      respelt: await Promise.all(respelt.map((keyword) => respellingIn(corpus, own.session, keyword))),
    };
  }
  return Promise.all(ranked.map(present));
}

/** Which of a misspelt keyword's near spellings a session has. */
async function respellingIn(
  corpus: Corpus,
  { key, title = '' }: CorpusSession,
  { term, spellings, mentions }: Required<Keyword>,
): Promise<ClosestSession['respelt'][number]> {
  const index = mentions.get(key)?.[0]?.index ?? TITLE;
  const [message] = index === TITLE ? [] : await corpus.index.messagesAt(key, [index]);
  const texts = [fold(message?.text ?? title)];
  const spelling = spellings.find((word) => holdsWhole(texts, word)) ?? term;
  return { typed: term.text, as: spelling.text };
}

/** Looks further for the keywords that no conversation holds: in tool text if that is wanted, then as misspelt. */
async function widen(corpus: Corpus, evidence: Evidence, limits: Limits, tools = false): Promise<Evidence> {
  const rarest = evidence.keywords.toSorted((a, b) => a.sessions - b.sessions);
  const soughtInTools = rarest.filter(({ sessions }, at) => at === 0 || sessions === 0);
  const inTools = new Set(tools && rarest.length > 1 ? soughtInTools.slice(0, MAX_WORDS_SOUGHT_IN_TOOLS) : []);

  const keywords: Keyword[] = [];
  let isWider = false;
  for (const keyword of evidence.keywords) {
    const { term } = keyword;
    const mentions = inTools.has(keyword) ? await readMentions(corpus, term, { ...limits, tools }) : undefined;
    const spellings = keyword.sessions === 0 && !mentions?.size ? await nearWords(corpus.index, term) : [];
    isWider ||= Boolean(mentions?.size) || spellings.length > 0;
    if (mentions?.size) keywords.push({ term, spellings: [term], mentions });
    else keywords.push({ term, spellings: spellings.length > 0 ? spellings : [term] });
  }
  return isWider ? gatherEvidence(corpus, keywords, limits) : evidence;
}

function mayBeClose({ keywords }: Evidence, key: string): boolean {
  const held = keywords.filter(({ mentions }) => mentions.has(key));
  return held.length > 0 && keywords.every((keyword) => !keyword.term.isQuoted || held.includes(keyword));
}

/** A close session matches as a whole, so an excluded word anywhere in it rules it out. */
async function withoutExcluded(corpus: Corpus, sessions: CorpusSession[], excluded: Term[]): Promise<CorpusSession[]> {
  let left = sessions;
  for (const term of excluded) {
    const holders = await readMentions(corpus, term, { within: left.map(({ key }) => key) });
    left = left.filter(({ key }) => !holders.has(key));
  }
  return left;
}

/** The messages that hold any keyword, most promising first. */
function matchesIn(evidence: Evidence, session: CorpusSession): Match[] {
  const byIndex = new Map<number, Match>();
  for (const mention of evidence.keywords.flatMap(({ mentions }) => mentions.get(session.key) ?? [])) {
    if (!byIndex.get(mention.index)?.shown) byIndex.set(mention.index, mention);
  }
  return mentioningMessages(evidence, session).flatMap((index) => byIndex.get(index) ?? []);
}
