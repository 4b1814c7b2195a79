// A source can lose turns without anyone meaning it to: a crash zeroes the file, a clean-up deletes it in
// mid-session, an old backup takes its place. So a copy of a conversation is never simply replaced by a new
// read. The two are lined up turn by turn, and what only the copy has stays, unless the source shows that it
// was taken back.
//
// A turn is recognised by its role and time, or by its text where it has no time. Each recognised turn opens
// a segment, which runs up to the next one, and each segment is settled by itself.
import type { FoldedMessage } from '@confer/adapter-kit';

/** Two paragraphs that start or end with so many of the same characters are versions of one. */
const SIMILAR_CHARACTERS = 16;

/** A place where the source shows that turns were taken back. */
export interface Rewind {
  from?: string;
  until?: string;
  /** The turn that it follows, as far as that had come. Undefined at the start. */
  after?: Pick<FoldedMessage, 'index' | 'role' | 'timestamp'> & { length: number };
}

export interface Evidence {
  rewinds: readonly Rewind[];
  /** The read skipped records, so any turn may have holes. */
  hasLosses: boolean;
  /** Brings a text of the source to the form in which the copy holds it. */
  mask?(text: string): string;
}

export interface Reconciled {
  /** Not yet numbered. */
  messages: FoldedMessage[];
  /** How many of them hold text that only the copy had. */
  restored: number;
}

interface Segment {
  /** The same turn in the copy and in the source. Only the first segment can lack it. */
  shared?: { kept: FoldedMessage; read: FoldedMessage };
  onlyKept: FoldedMessage[];
  onlyRead: FoldedMessage[];
}

/** `before` is the turn that both have just ahead of these, if there is one. */
export function reconcile(
  kept: readonly FoldedMessage[],
  read: readonly FoldedMessage[],
  evidence: Evidence,
  before?: FoldedMessage,
): Reconciled {
  const result: Reconciled = { messages: [], restored: 0 };
  for (const { shared, onlyKept, onlyRead } of segmentsOf(kept, read, evidence)) {
    const lost = onlyKept.filter((message) => !wasTakenBack(message, shared?.read ?? before, evidence));
    let settled: FoldedMessage[];
    if (!shared) settled = interleave(lost, onlyRead, evidence);
    else if (lost.length === 0 && supersedes(shared.read, shared.kept, evidence)) {
      settled = [shared.read, ...onlyRead];
    } else {
      const turns = withRestOf(shared.read, [{ ...shared.kept, details: shared.read.details }, ...lost], evidence);
      settled = interleave(turns, onlyRead, evidence);
      if (lost.length === 0) result.restored++;
    }
    result.restored += lost.length;
    for (const message of settled) result.messages.push(message);
  }
  return result;
}

/** Whether the source's turn holds all that the copy's does, and perhaps more. */
export function continues(read: FoldedMessage, kept: FoldedMessage, { mask }: Pick<Evidence, 'mask'>): boolean {
  if (read.role !== kept.role || read.tools.length < kept.tools.length) return false;
  return (mask?.(read.text) ?? read.text).startsWith(kept.text);
}

export function paragraphsOf(text: string): string[] {
  return text === '' ? [] : text.split('\n\n');
}

function segmentsOf(kept: readonly FoldedMessage[], read: readonly FoldedMessage[], evidence: Evidence): Segment[] {
  const findKept = finderIn(kept, evidence);
  let segment: Segment = { onlyKept: [], onlyRead: [] };
  const segments = [segment];
  let next = 0;
  for (const message of read) {
    const at = findKept(message, next, segment.onlyRead.length === 0);
    if (at === undefined) {
      segment.onlyRead.push(message);
      continue;
    }
    segment.onlyKept = kept.slice(next, at);
    segment = { shared: { kept: kept[at] as FoldedMessage, read: message }, onlyKept: [], onlyRead: [] };
    segments.push(segment);
    next = at + 1;
  }
  segment.onlyKept = kept.slice(next);
  return segments;
}

/** Gives a function that finds a turn of the source among the copy's, from a position on. */
function finderIn(kept: readonly FoldedMessage[], evidence: Evidence) {
  const textOf = (message: FoldedMessage): string => evidence.mask?.(message.text) ?? message.text;
  const signatureOf = ({ role, timestamp }: FoldedMessage, text: string): string =>
    `${role} ${timestamp ?? text.split('\n\n', 1)[0]}`;
  // Last first, so that positions that were passed can be popped.
  const positions = new Map<string, number[]>();
  for (let at = kept.length - 1; at >= 0; at--) {
    const message = kept[at] as FoldedMessage;
    const signature = signatureOf(message, message.text);
    const known = positions.get(signature) ?? [];
    known.push(at);
    positions.set(signature, known);
  }

  return (message: FoldedMessage, from: number, isInStep: boolean): number | undefined => {
    const text = textOf(message);
    const candidates = positions.get(signatureOf(message, text)) ?? [];
    while ((candidates.at(-1) ?? from) < from) candidates.pop();
    const first = candidates.at(-1);
    // Some agents give many turns one time.
    if (candidates.length > 1 && message.timestamp !== null) {
      return candidates.findLast((at) => startAlike(text, (kept[at] as FoldedMessage).text));
    }
    if (first !== undefined) return first;
    // An agent that rewrites its file may give the turns new times, and a last turn may have been caught half written.
    // A first turn with more behind it is no guide: a file that was started afresh can open with the same words.
    const expected = kept[from];
    const mayBeRetimed = isInStep && (from > 0 || kept.length === 1);
    const isRetimed = mayBeRetimed && expected?.role === message.role && expected.text === text;
    return isRetimed ? from : undefined;
  };
}

function startAlike(first: string, second: string): boolean {
  return first.startsWith(second) || second.startsWith(first);
}

/** `previous` is the last turn before it that the source still has. */
function wasTakenBack(
  { timestamp }: FoldedMessage,
  previous: FoldedMessage | undefined,
  { rewinds }: Evidence,
): boolean {
  return rewinds.some((rewind) => {
    const { from, until } = rewind;
    if (timestamp !== null && until !== undefined && timestamp > until) return false;
    if (timestamp !== null && from !== undefined) return timestamp >= from;
    return follows(rewind, previous);
  });
}

function follows({ after }: Rewind, message: FoldedMessage | undefined): boolean {
  if (!after || !message) return !after && !message;
  if (after.role !== message.role || after.timestamp !== message.timestamp) return false;
  return after.timestamp !== null || after.index === message.index;
}

/** Whether the source's form of a turn may take the place of the copy's. */
function supersedes(read: FoldedMessage, kept: FoldedMessage, evidence: Evidence): boolean {
  if (continues(read, kept, evidence)) return true;
  const own = paragraphsOf(read.text);
  const now = own.map((paragraph) => evidence.mask?.(paragraph) ?? paragraph);
  const earlier = paragraphsOf(kept.text);

  const firstDifference = now.findIndex((paragraph, at) => paragraph !== earlier[at]);
  const sharedLength = (firstDifference < 0 ? own : own.slice(0, firstDifference)).join('\n\n').length;
  const explains = (rewind: Rewind): boolean => follows(rewind, read) && (rewind.after?.length ?? 0) >= sharedLength;
  if (evidence.rewinds.some(explains)) return true;
  return !evidence.hasLosses && !kept.text.startsWith(now.join('\n\n')) && wasEdited(earlier, now);
}

/** Whether paragraphs were changed where they stand, as when someone takes a secret out of a file by hand. */
function wasEdited(earlier: readonly string[], now: readonly string[]): boolean {
  if (now.length < earlier.length) return false;
  const known = new Set(earlier);
  const changed = earlier.flatMap((paragraph, at) => (paragraph === now[at] ? [] : at));
  if (changed.some((at) => known.has(now[at] ?? ''))) return false;

  // A last paragraph may just as well have been lost, and another written in its place.
  const last = earlier.length - 1;
  if (last === 0 || !changed.includes(last)) return true;
  const [before = '', after = ''] = [earlier[last], now[last]];
  return before.startsWith(after.slice(0, SIMILAR_CHARACTERS)) || before.endsWith(after.slice(-SIMILAR_CHARACTERS));
}

/** With the turns between them lost, the source runs several of one role together. What is new in that comes last. */
function withRestOf(read: FoldedMessage, kept: FoldedMessage[], evidence: Evidence): FoldedMessage[] {
  const last = kept.at(-1) as FoldedMessage;
  const rest: FoldedMessage =
    last.role === read.role
      ? { ...last }
      : { ...read, text: '', timestamp: last.timestamp, tools: [], paths: [], changedPaths: undefined };
  absorb(rest, read, kept, evidence);
  if (last.role === read.role) return [...kept.slice(0, -1), rest];
  return rest.text === '' && rest.tools.length === 0 ? kept : [...kept, { ...rest, details: undefined }];
}

/** Puts the source's turns among the copy's by their times, without repeating what those already say. */
function interleave(kept: FoldedMessage[], read: readonly FoldedMessage[], evidence: Evidence): FoldedMessage[] {
  const turns = kept.map((message) => ({ ...message, offset: undefined }));
  const merged: FoldedMessage[] = [];
  let next = 0;
  for (const message of read) {
    while (next < turns.length && !isEarlier(message, turns[next] as FoldedMessage)) {
      merged.push(turns[next++] as FoldedMessage);
    }
    // A turn that lost its first record has a later time than in the copy, and is the same turn nonetheless.
    const current = merged.at(-1);
    const isPartOfIt = current !== undefined && current === turns[next - 1] && overlaps(message, current, evidence);
    if (isPartOfIt) {
      absorb(current, message, turns.slice(next - 1), evidence);
      current.details ??= message.details;
    } else merged.push(message);
  }
  return merged.concat(turns.slice(next));
}

function isEarlier({ timestamp: first }: FoldedMessage, { timestamp: second }: FoldedMessage): boolean {
  return first !== null && second !== null && first < second;
}

function overlaps(read: FoldedMessage, kept: FoldedMessage, { mask }: Evidence): boolean {
  if (read.role !== kept.role) return false;
  const [opening] = paragraphsOf(read.text);
  return opening === undefined || paragraphsOf(kept.text).includes(mask?.(opening) ?? opening);
}

/** Adds to `target` whatever `read` says that none of the `known` turns does. */
function absorb(target: FoldedMessage, read: FoldedMessage, known: readonly FoldedMessage[], { mask }: Evidence): void {
  const ownRole = known.filter(({ role }) => role === read.role);
  const said = new Set(ownRole.flatMap(({ text }) => paragraphsOf(text)));
  const isNew = (paragraph: string): boolean => !said.has(mask?.(paragraph) ?? paragraph);
  const isCutShort = ownRole.some(({ text }) => text.startsWith(read.text));
  if (!isCutShort) target.text = [...paragraphsOf(target.text), ...paragraphsOf(read.text).filter(isNew)].join('\n\n');

  const tools = new Set(ownRole.flatMap((message) => message.tools));
  target.tools = [...target.tools, ...read.tools.filter((name) => !tools.has(name))];
  const paths = new Set(ownRole.flatMap((message) => message.paths));
  target.paths = [...target.paths, ...read.paths.filter((path) => !paths.has(path))];
  const changed = new Set(ownRole.flatMap((message) => message.changedPaths ?? []));
  const newlyChanged = read.changedPaths?.filter((path) => !changed.has(path)) ?? [];
  if (newlyChanged.length > 0) target.changedPaths = [...(target.changedPaths ?? []), ...newlyChanged];
}
