// Parsing a transcript costs many times more than scanning its bytes. So the scan looks for a piece of each commit's
// subject, its hash, and a sample of its lines, and only the sessions that hold enough of those are read. A line that
// many sessions hold is an idiom, and counts for that much less.
import { readChunks } from '@confer/adapter-kit';
import { type Change, MIN_SHARE } from './change.js';
import { finderOf } from './finder.js';

const SAMPLED_LINES = 16;
const MIN_SAMPLED_PER_CHANGE = 2;
const MIN_NEEDLE_LENGTH = 6;
const MAX_NEEDLE_LENGTH = 48;
/** What no JSON writer escapes, with single spaces, which formatters leave alone. */
const PLAIN_RUN = /[\w.,:;(){}[\]*#$%!?|~^@-]+(?: [\w.,:;(){}[\]*#$%!?|~^@-]+)*/g;

interface Scannable {
  textFiles(): Promise<string[] | undefined>;
}

interface Needles {
  ofCommit: string[];
  /** Undefined where it has lines, and none that could be looked for. */
  ofLines: string[] | undefined;
}

/** The transcripts that may hold evidence for one of the changes. */
export async function worthReading<T extends Scannable>(
  transcripts: readonly T[],
  changes: readonly Change[],
  onScanned: (done: number) => void,
): Promise<T[]> {
  const perChange = Math.max(MIN_SAMPLED_PER_CHANGE, Math.floor(SAMPLED_LINES / changes.length));
  const needles = changes.map((change) => needlesOf(change, perChange));
  if (needles.some(({ ofLines }) => !ofLines)) return [...transcripts];
  const find = finderOf([...new Set(needles.flatMap(({ ofCommit, ofLines = [] }) => [...ofCommit, ...ofLines]))]);

  const held = new Map<T, Set<string> | undefined>();
  const holders = new Map<string, number>();
  for (const transcript of transcripts) {
    const found = await findNeedles(await transcript.textFiles(), find);
    held.set(transcript, found);
    for (const needle of found ?? []) holders.set(needle, (holders.get(needle) ?? 0) + 1);
    onScanned(held.size);
  }

  // A needle that no session holds weighs nothing.
  const weightOf = (some: readonly string[]): number =>
    some.reduce((sum, needle) => sum + 1 / (holders.get(needle) ?? Infinity), 0);
  function holdsEnough(found: ReadonlySet<string>, { ofCommit, ofLines = [] }: Needles): boolean {
    if (ofCommit.some((needle) => found.has(needle))) return true;
    const own = weightOf(ofLines.filter((needle) => found.has(needle)));
    return own > 0 && own >= MIN_SHARE * weightOf(ofLines);
  }
  return transcripts.filter((transcript) => {
    const found = held.get(transcript);
    return !found || needles.some((ofChange) => holdsEnough(found, ofChange));
  });
}

function needlesOf({ commit, lines }: Change, sampled: number): Needles {
  const subjects = commit ? [commit.subject, ...commit.earlierSubjects].filter(Boolean) : [];
  const ofCommit = subjects.map((subject) => needleIn(subject) ?? subject.slice(0, MAX_NEEDLE_LENGTH / 4));
  if (commit) ofCommit.push(commit.hash.slice(0, 7));
  const ofLines = [...lines.values()].flatMap(({ text }) => needleIn(text) ?? []);
  const canBeScanned = lines.size === 0 || ofLines.length > 0;
  return { ofCommit, ofLines: canBeScanned ? longestOfEachStretch(ofLines, sampled) : undefined };
}

/** Undefined where the files cannot be scanned. Reading the session will then say what is wrong. */
async function findNeedles(
  paths: readonly string[] | undefined,
  find: ReturnType<typeof finderOf>,
): Promise<Set<string> | undefined> {
  if (!paths) return undefined;
  const found = new Set<string>();
  try {
    for (const path of paths) {
      let tail = Buffer.alloc(0);
      for await (const chunk of readChunks(path)) {
        find(Buffer.concat([tail, chunk.subarray(0, MAX_NEEDLE_LENGTH)]), found);
        find(chunk, found);
        tail = Buffer.from(chunk.subarray(-MAX_NEEDLE_LENGTH));
      }
    }
  } catch {
    return undefined;
  }
  return found;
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
