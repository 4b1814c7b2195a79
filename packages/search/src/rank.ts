// Ranking uses nothing but a session's own matches, so the order is the same with an index and without one.
import type { CorpusSession } from './corpus.js';
import type { Match, SessionMatches } from './matches.js';

const ECHO = 0;
const PART = 1;
const WHOLE = 2;
// BM25 with messages for words: more matches count for ever less, and for less in a longer session.
const SATURATION = 1.2;
const LENGTH_WEIGHT = 0.5;
const TYPICAL_MESSAGES = 40;
/** All else gives less than this, so a better grade always wins. */
const POINTS_PER_GRADE = 2;

export interface Ranked extends SessionMatches {
  score: number;
}

export function gradeOf({ flagged, whole }: Pick<Match, 'flagged' | 'whole'>): number {
  if (flagged) return ECHO;
  return whole ? WHOLE : PART;
}

/** Best first. */
export function rank(found: readonly SessionMatches[]): Ranked[] {
  const scored = found.map((candidate) => {
    const { name, matches, total } = candidate;
    const nameGrade = name ? gradeOf({ flagged: false, whole: name.whole }) : ECHO;
    const grade = matches.reduce((best, match) => Math.max(best, gradeOf(match)), nameGrade);
    const amount = matches.reduce((sum, match) => sum + Number(gradeOf(match) === grade), 0);
    const length = 1 - LENGTH_WEIGHT + (LENGTH_WEIGHT * total) / TYPICAL_MESSAGES;
    const score = amount / (amount + SATURATION * length) + (name && nameGrade === grade ? 1 : 0);
    return { ...candidate, score: grade * POINTS_PER_GRADE + score };
  });
  return scored.sort((a, b) => b.score - a.score || newestFirst(a.session, b.session));
}

function newestFirst(a: CorpusSession, b: CorpusSession): number {
  const [first = '', second = ''] = [a.updatedAt, b.updatedAt];
  if (first !== second) return first > second ? -1 : 1;
  return a.key < b.key ? -1 : 1;
}
