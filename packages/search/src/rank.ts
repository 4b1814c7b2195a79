// Sessions are ordered by how well they match (their tier), then by relevance, then newest first.
import { latestFirst } from '@confer/host';
import type { StoredMessage } from '@confer/store';
import type { CorpusSession, Index } from './corpus.js';
import type { Evidence } from './evidence.js';
import type { Match, SessionMatches } from './matches.js';
import { combined, estimate, measure, saturated } from './relevance.js';

const ECHO = 0;
const PART = 1;
const WHOLE = 2;
/** The same for every page, so that pages neither repeat nor skip a session. */
const SESSIONS_READ = 24;

export interface Ranked extends SessionMatches {
  /** Its tier, plus a fraction that falls with its place in that tier. So sorting by it merges lists by rank. */
  score: number;
  /** Those of its messages that were read, best first. */
  best: StoredMessage[];
}

interface Contender {
  found: SessionMatches;
  tier: number;
  relevance: number;
  /** Decides where the keywords cannot: for patterns, files and matches in tool text. */
  density: number;
  best?: StoredMessage[];
}

export function gradeOf({ flagged, whole }: Pick<Match, 'flagged' | 'whole'>): number {
  if (flagged) return ECHO;
  return whole ? WHOLE : PART;
}

/** The best `amount`, best first. */
export async function rank(
  index: Index,
  evidence: Evidence,
  all: readonly SessionMatches[],
  amount: number,
): Promise<Ranked[]> {
  const estimates = combined(all.map(({ session }) => estimate(evidence, session)));
  const contenders = all.map((found, at) => contenderOf(found, estimates[at] ?? 0, evidence)).sort(bestFirst);

  const leaders = contenders.slice(0, SESSIONS_READ);
  const readings = await measure(
    index,
    evidence,
    leaders.map(({ found }) => found.session),
  );
  const measured = combined(readings);
  const reread = leaders.map((leader, at) => ({ ...leader, relevance: measured[at] ?? 0, best: readings[at]?.best }));

  const ordered = [...reread.sort(bestFirst), ...contenders.slice(SESSIONS_READ, amount)].slice(0, amount);
  const placesTaken = new Map<number, number>();
  return ordered.map(({ found, tier, best = [] }) => {
    const place = (placesTaken.get(tier) ?? 0) + 1;
    placesTaken.set(tier, place);
    return { ...found, best, score: tier + 1 / (1 + place) };
  });
}

/** Within a grade, a session whose name matches that well has the higher tier. */
function contenderOf(found: SessionMatches, relevance: number, { typicalTotal }: Evidence): Contender {
  const { name, matches, session } = found;
  const nameGrade = name ? gradeOf({ flagged: false, whole: name.whole }) : ECHO;
  const grade = matches.reduce((best, match) => Math.max(best, gradeOf(match)), nameGrade);
  const amount = matches.reduce((sum, match) => sum + Number(gradeOf(match) === grade), 0);
  const tier = grade * 2 + Number(name !== undefined && nameGrade === grade);
  return { found, tier, relevance, density: saturated(amount, session.total / typicalTotal) };
}

function bestFirst(a: Contender, b: Contender): number {
  const byMerit = b.tier - a.tier || b.relevance - a.relevance || b.density - a.density;
  return byMerit || newestFirst(a.found.session, b.found.session);
}

function newestFirst(a: CorpusSession, b: CorpusSession): number {
  return latestFirst(a.updatedAt, b.updatedAt) || (a.key < b.key ? -1 : 1);
}
