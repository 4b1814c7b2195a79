import type { BlameEvidence } from '@confer/protocol';
import { MIN_SHARE } from './change.js';
import type { Finding, Turn } from './evidence.js';
import type { Target } from './target.js';

const ENOUGH_LINES = 10;
/** Asked about a commit, its maker comes first. Asked about lines, their writer does. */
const COMMIT_WEIGHT = { commit: 1.1, file: 0.3 };

export interface Verdict {
  score: number;
  evidence: BlameEvidence[];
  /** Where most of the work was done. */
  turn: Turn;
}

/** Undefined where a session's findings are too slight to name it. */
export function weigh(findings: readonly Finding[], type: Target['type']): Verdict | undefined {
  const pieces: { weight: number; turn: Turn; evidence: BlameEvidence }[] = [];
  for (const { change, committed, written } of findings) {
    const about = { commit: change.commit?.hash ?? null, subject: change.commit?.subject ?? null };
    const share = written.size / Math.max(1, change.lines.size);
    const turn = busiestOf([...written.values()]);
    const hasLines = turn !== undefined && (share >= MIN_SHARE || written.size >= ENOUGH_LINES);
    if (hasLines) {
      const counts = { lines: written.size, ofLines: change.lines.size };
      const evidence = { type: 'lines' as const, ...about, messageIndex: turn.index, ...counts };
      pieces.push({ weight: change.share * share, turn, evidence });
    }
    // A short subject may be another commit's, unless the session also wrote this one's lines.
    if (committed && (committed.isCertain || hasLines)) {
      const evidence = { type: 'commit' as const, ...about, messageIndex: committed.turn.index };
      pieces.push({ weight: change.share * COMMIT_WEIGHT[type], turn: committed.turn, evidence });
    }
  }

  pieces.sort((a, b) => b.weight - a.weight);
  // The prompt before a commit is mostly "commit this". The one before the edits says why.
  const main = pieces.find(({ evidence }) => evidence.type === 'lines') ?? pieces[0];
  if (!main) return undefined;
  return {
    score: pieces.reduce((sum, { weight }) => sum + weight, 0),
    evidence: pieces.map(({ evidence }) => evidence),
    turn: main.turn,
  };
}

function busiestOf(turns: readonly Turn[]): Turn | undefined {
  const counts = new Map<Turn, number>();
  for (const turn of turns) counts.set(turn, (counts.get(turn) ?? 0) + 1);
  return [...counts].sort((a, b) => b[1] - a[1])[0]?.[0];
}
