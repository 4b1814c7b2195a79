import { existsSync } from 'node:fs';
import { absolutePath, count, failedWith, isOnLocalDisk, oneLine, shellLine, shorten, within } from '@confer/host';
import { maskSecrets } from '@confer/masking';
import type { BlamedSession, BlameInput, BlameOutput, Session } from '@confer/protocol';
import { requestIn } from '@confer/protocol/internal';
import { type Context, repositoryFolders, type Transcripts, withTranscripts } from '@confer/sessions';
import type { ListedSession } from '@confer/store';
import type { Change } from './change.js';
import { CLOCK_SLACK_MS, findEvidence } from './evidence.js';
import { worthReading } from './scan.js';
import { findTarget, type Target } from './target.js';
import { type Verdict, weigh } from './weigh.js';

const DEFAULT_LIMIT = 10;
const MAX_EVIDENCE = 10;
const MAX_PROMPT_LENGTH = 400;
const READ_TOKENS = 4000;
const DAY_MS = 86_400_000;
/** How long before a commit a session may have ended: one of this repository, and one that ran anywhere else. */
const MAX_DAYS_HERE = 180;
const MAX_DAYS_ELSEWHERE = 7;

/** Names the sessions behind a commit or some lines, from what their tool calls did. */
export async function blame(context: Context, input: BlameInput): Promise<BlameOutput> {
  const cwd = absolutePath(context, input.cwd ?? '.');
  const target = await findTarget({ host: context.host, cwd }, input.target);
  return withTranscripts(context, async (transcripts) => {
    const candidates = await findCandidates(transcripts, target);
    const { named, failures } = await readCandidates(context, transcripts, candidates, target);
    // A fork holds its parent's turns, so of two with the same evidence the older one did the work.
    const startOf = ({ facts }: ListedSession): string => facts.createdAt ?? '';
    named.sort((a, b) => b.verdict.score - a.verdict.score || startOf(a.session).localeCompare(startOf(b.session)));

    const page = named.slice(0, input.limit ?? DEFAULT_LIMIT);
    const shown = await transcripts.present(page.map(({ session }) => session));
    const keptOnly = candidates.filter(({ isKeptOnly }) => isKeptOnly).length;
    const unread = `the agents have deleted ${count(keptOnly, 'session')} of that time, and kept copies hold no tool calls`;
    return {
      target: input.target,
      sessions: page.map(({ verdict }, at) => describe(shown[at] as Session, verdict)),
      totalSessions: named.length,
      searchedSessions: candidates.length - keptOnly - failures.length,
      warnings: [...transcripts.warnings, ...target.warnings, ...failures, ...(keptOnly > 0 ? [unread] : [])],
    };
  });
}

async function findCandidates(transcripts: Transcripts, { folder, changes }: Target): Promise<ListedSession[]> {
  const folders = repositoryFolders(folder);
  const isInRepository = within(folders);
  // A directory that is gone may have been a worktree, and one above the repository can reach into it.
  const isGone = (cwd: string): boolean => !isOnLocalDisk(cwd) || !existsSync(cwd);
  const isHere = (cwd: string | undefined): boolean =>
    cwd === undefined || isInRepository(cwd) || isGone(cwd) || folders.some(within([cwd]));

  const earliest = Math.min(...changes.map(({ authoredAt }) => authoredAt)) - MAX_DAYS_HERE * DAY_MS;
  const recent = await transcripts.since(new Date(Math.max(0, earliest)).toISOString());
  const placed = new Map([...new Set(recent.map(({ facts }) => facts.cwd))].map((cwd) => [cwd, isHere(cwd)]));
  return recent.filter((session) => {
    const days = placed.get(session.facts.cwd) ? MAX_DAYS_HERE : MAX_DAYS_ELSEWHERE;
    return changes.some((change) => couldHaveMade(session, change, days));
  });
}

function couldHaveMade({ facts }: ListedSession, change: Change, days: number): boolean {
  const startedLater = Date.parse(facts.createdAt ?? '') > change.committedAt + CLOCK_SLACK_MS;
  const endedLongBefore = Date.parse(facts.updatedAt ?? '') < change.authoredAt - days * DAY_MS;
  return !startedLater && !endedLongBefore;
}

async function readCandidates(
  context: Context,
  transcripts: Transcripts,
  candidates: readonly ListedSession[],
  { type, changes }: Target,
): Promise<{ named: { session: ListedSession; verdict: Verdict }[]; failures: string[] }> {
  function report(stage: string, done: number, total: number): void {
    context.signal?.throwIfAborted();
    context.onProgress?.({ stage, done, total });
  }
  const opened = await transcripts.open(candidates);
  const likely = await worthReading(opened, changes, (done) => report('Scanning sessions', done, opened.length));

  const named: { session: ListedSession; verdict: Verdict }[] = [];
  const failures: string[] = [];
  for (const [done, { session, messages }] of likely.entries()) {
    report('Reading tool calls', done, likely.length);
    try {
      const verdict = weigh(await findEvidence(messages(), changes), type);
      if (verdict) named.push({ session, verdict });
    } catch (error) {
      if (!failedWith(error, 'unreadable')) throw error;
      failures.push(error.message);
    }
  }
  return { named, failures };
}

function describe(session: Session, { evidence, turn }: Verdict): BlamedSession {
  const { index, timestamp, prompt } = turn;
  const range = `${prompt?.index ?? index}:${index + 1}`;
  return {
    ...session,
    evidence: evidence
      .slice(0, MAX_EVIDENCE)
      .map((piece) => ({ ...piece, subject: piece.subject && maskSecrets(piece.subject) })),
    messageIndex: index,
    timestamp,
    prompt: prompt
      ? { messageIndex: prompt.index, text: shorten(oneLine(maskSecrets(requestIn(prompt.text))), MAX_PROMPT_LENGTH) }
      : null,
    command: shellLine(['vrefer', session.ref, '--range', range, '--max-tokens', String(READ_TOKENS)]),
  };
}
