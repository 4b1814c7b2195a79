// Ranking uses nothing but a session's own matches, so the order is the same with an index and without one.
import { nameOf, newestFirst } from '../catalog/entry.js';
import type { Match, SessionMatches } from './matches.js';
import type { Query, Verdict } from './query.js';

const ECHO = 0;
const PART = 1;
const WHOLE = 2;
// BM25 with messages for words: more matches count for ever less, and for less in a longer session.
const SATURATION = 1.2;
const LENGTH_WEIGHT = 0.5;
const TYPICAL_MESSAGES = 40;
/** All else gives less than this, so a better grade always wins. */
const POINTS_PER_GRADE = 2;

export interface Ranked {
  session: SessionMatches;
  nameMatched: boolean;
  score: number;
}

export function gradeOf({ flagged, whole }: Pick<Match, 'flagged' | 'whole'>): number {
  if (flagged) return ECHO;
  return whole ? WHOLE : PART;
}

/** The sessions with a match, best first. With `nameQuery`, a matching name is one too. */
export function rank(sessions: readonly SessionMatches[], nameQuery: Query | undefined): Ranked[] {
  const testNames = (): (Verdict | undefined)[] =>
    sessions.map(({ entry }) => {
      const isTitled = entry.facts.isTitled || entry.mark?.name !== undefined;
      return isTitled ? nameQuery?.test({ text: nameOf(entry), tools: [], paths: [] }, entry) : undefined;
    });
  const names = nameQuery?.limited(sessions.length * 100, testNames) ?? [];

  const scored = sessions.flatMap((session, at) => {
    const name = names[at];
    if (!name && session.matches.length === 0) return [];
    const nameGrade = name ? gradeOf({ flagged: false, whole: name.whole }) : ECHO;
    const grade = session.matches.reduce((best, match) => Math.max(best, gradeOf(match)), nameGrade);
    const amount = session.matches.reduce((sum, match) => sum + Number(gradeOf(match) === grade), 0);
    const length = 1 - LENGTH_WEIGHT + (LENGTH_WEIGHT * session.total) / TYPICAL_MESSAGES;
    const score = amount / (amount + SATURATION * length) + (name && nameGrade === grade ? 1 : 0);
    return { session, nameMatched: name !== undefined, score: grade * POINTS_PER_GRADE + score };
  });
  scored.sort((a, b) => b.score - a.score || newestFirst(a.session.entry, b.session.entry));
  return scored;
}
