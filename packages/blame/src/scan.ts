// Parsing a transcript costs many times more than scanning its bytes. So only those are read that hold a piece of the
// commit's subject, its hash, or one of a sample of its lines.
import { readChunks } from '@confer/adapter-kit';
import type { Change } from './change.js';

const SAMPLED_LINES = 16;
const MIN_SAMPLED_PER_CHANGE = 2;
const MIN_NEEDLE_LENGTH = 6;
const MAX_NEEDLE_LENGTH = 48;
/** What no JSON writer escapes, with single spaces, which formatters leave alone. */
const PLAIN_RUN = /[\w.,:;(){}[\]*#$%!?|~^@-]+(?: [\w.,:;(){}[\]*#$%!?|~^@-]+)*/g;

/** Undefined where some change has nothing that could be looked for, so that every transcript has to be read. */
export function needlesOf(changes: readonly Change[]): Buffer[] | undefined {
  const perChange = Math.max(MIN_SAMPLED_PER_CHANGE, Math.floor(SAMPLED_LINES / changes.length));
  const needles = new Set<string>();
  for (const { commit, lines } of changes) {
    const ofLines = [...lines.values()].flatMap(({ text }) => needleIn(text) ?? []);
    if (lines.size > 0 && ofLines.length === 0) return undefined;
    for (const needle of longestOfEachStretch(ofLines, perChange)) needles.add(needle);
    if (!commit) continue;
    needles.add(commit.hash.slice(0, 7));
    for (const subject of [commit.subject, ...commit.earlierSubjects]) needles.add(needleIn(subject) ?? subject);
  }
  needles.delete('');
  return [...needles].map((needle) => Buffer.from(needle));
}

export async function holdsAny(paths: readonly string[], needles: readonly Buffer[]): Promise<boolean> {
  const holds = (bytes: Buffer): boolean => needles.some((needle) => bytes.includes(needle));
  try {
    for (const path of paths) {
      let tail = Buffer.alloc(0);
      for await (const chunk of readChunks(path)) {
        if (holds(chunk) || holds(Buffer.concat([tail, chunk.subarray(0, MAX_NEEDLE_LENGTH)]))) return true;
        tail = Buffer.from(chunk.subarray(-MAX_NEEDLE_LENGTH));
      }
    }
    return false;
  } catch {
    // Reading the session will say what is wrong with it.
    return true;
  }
}

function needleIn(text: string): string | undefined {
  const longest = longestOf(text.slice(0, 400).match(PLAIN_RUN) ?? []);
  return longest.length >= MIN_NEEDLE_LENGTH ? longest.slice(0, MAX_NEEDLE_LENGTH) : undefined;
}

/** Spread over the whole change, so that a session that wrote only a part of it is found too. */
function longestOfEachStretch(texts: readonly string[], stretches: number): string[] {
  const size = Math.ceil(texts.length / stretches);
  const chosen: string[] = [];
  for (let at = 0; at < texts.length; at += size) chosen.push(longestOf(texts.slice(at, at + size)));
  return chosen;
}

function longestOf(texts: readonly string[]): string {
  return texts.reduce((longest, text) => (text.length > longest.length ? text : longest), '');
}
