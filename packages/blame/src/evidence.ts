// Only what a session did counts: a command that made the commit, and edits that wrote its lines. Times and file names
// only ever rule a session out.
import type { FoldedMessage } from '@confer/adapter-kit';
import type { Detail } from '@confer/protocol';
import { withResults } from '@confer/protocol/internal';
import { type Change, fileNameOf } from './change.js';
import { linesWrittenBy } from './written.js';

/** Clocks differ a little, and git counts in seconds. */
export const CLOCK_SLACK_MS = 2 * 60_000;
/** A shorter subject, such as "Fix tests", is used again and again. */
const MIN_SUBJECT_WORDS = 4;
/** A line this long tells even in a file of another name, as when the code was moved before its commit. */
const MIN_CHARACTERS_ANYWHERE = 40;
const COMMITS = /\b(git|jj)\b[^\n|;&]{0,300}?\b(commit|describe)\b/;
/** What `git commit` prints first: `[branch 4e9ecda] subject`. */
const COMMITTED = /^\[[^\]\n]{1,300} ([0-9a-f]{7,64})\] (.*)$/gm;

/** A message, and the prompt before it. */
export interface Turn {
  index: number;
  timestamp: string | null;
  prompt: { index: number; text: string } | undefined;
}

/** What one session did towards one change. */
export interface Finding {
  change: Change;
  committed?: { turn: Turn; isCertain: boolean };
  /** By comparable line, the turn that first wrote it. */
  written: Map<string, Turn>;
}

export async function findEvidence(
  messages: AsyncIterable<FoldedMessage>,
  changes: readonly Change[],
): Promise<Finding[]> {
  const findings: Finding[] = changes.map((change) => ({ change, written: new Map() }));
  let prompt: Turn['prompt'];
  for await (const { index, role, text, timestamp, details } of messages) {
    if (role === 'user') prompt = { index, text };
    const startedAt = Date.parse(timestamp ?? '');
    // A message without a time is never too late, as no comparison with NaN holds.
    const open = findings.filter(({ change }) => !(startedAt > change.committedAt + CLOCK_SLACK_MS));
    if (open.length === 0) break;

    const turn = { index, timestamp, prompt };
    for (const { detail, results } of withResults(details)) {
      if (detail.type !== 'tool_call') continue;
      noteLines(open, detail, results, turn);
      if (COMMITS.test(detail.text)) noteCommit(open, detail, results, turn);
    }
  }
  return findings;
}

function noteLines(findings: readonly Finding[], call: Detail, results: readonly Detail[], turn: Turn): void {
  const edited = (call.changedFiles ?? []).map(fileNameOf);
  // A shell command can write a file and then fail at something else.
  if (edited.length > 0 && results.some(({ isError }) => isError)) return;
  if (edited.length === 0 && !isWritingCommand(call.text)) return;
  const touches = (name: string): boolean => (edited.length > 0 ? edited.includes(name) : call.text.includes(name));

  for (const form of linesWrittenBy(call.text)) {
    for (const { change, written } of findings) {
      const line = change.lines.get(form);
      if (!line || written.has(form)) continue;
      const tellsAnywhere = edited.length > 0 && form.length >= MIN_CHARACTERS_ANYWHERE;
      if (tellsAnywhere || [...line.fileNames].some(touches)) written.set(form, turn);
    }
  }
}

/** Whether it is a shell command that may write a file. A prompt for a sub-agent can quote code too. */
function isWritingCommand(command: string): boolean {
  return /^(command|cmd): /m.test(command) && /<<|>|\bwrite|\s-p?i\b/.test(command);
}

function noteCommit(findings: readonly Finding[], call: Detail, results: readonly Detail[], turn: Turn): void {
  const reported = results.flatMap(({ text }) => [...text.matchAll(COMMITTED)]);
  const hasFailed = reported.length === 0 && results.some(({ isError }) => isError);
  const command = withoutQuoting(call.text);

  for (const finding of findings) {
    const { commit } = finding.change;
    if (!commit || hasFailed || finding.committed?.isCertain) continue;
    const hasHash = reported.some(([, hash = '']) => commit.hash.startsWith(hash));
    const subjects = [commit.subject, ...commit.earlierSubjects].filter(
      (subject) =>
        subject !== '' &&
        (command.includes(withoutQuoting(subject)) || reported.some(([, , printed]) => printed?.trim() === subject)),
    );
    const isCertain = hasHash || subjects.some((subject) => subject.split(' ').length >= MIN_SUBJECT_WORDS);
    if (isCertain || subjects.length > 0) finding.committed = { turn, isCertain };
  }
}

function withoutQuoting(text: string): string {
  return text.replace(/["'`\\]/g, '');
}
