import { count, estimateTokens, oneLine, pathFrom, shorten, tail } from '@confer/host';
import type { Session } from '@confer/protocol';
import type { Call } from '@confer/protocol/internal';
import { clip, fitLines, type Section } from './budget.js';
import type { Digest, Quote, Turn } from './digest.js';
import { byImportance, type Request } from './requests.js';

const FAILURE_CHARACTERS = 200;
/** Less of a turn than this says nothing. */
const MIN_TURN_TOKENS = 40;

export interface Findings {
  session: Session;
  digest: Digest;
  /** Undefined outside a repository. */
  gitStatus: string[] | undefined;
  /** Written just now by a model. */
  freshSummary: string | undefined;
}

export function sectionsOf({ session, digest, gitStatus = [], freshSummary = '' }: Findings): Section[] {
  const { goal, requests, summary, plan, todos, changedFiles, lastTurns } = digest;
  const requestLine = ({ place, text }: Request): string => `- [${place}] ${text}`;
  const openTodos = todos
    .filter(({ state, text }) => text && state !== 'closed')
    .map(({ state, text = '' }) => `- ${oneLine(text)}${state === 'active' ? ' (in progress)' : ''}`);
  const files = [...new Set([...changedFiles].map((file) => `- ${oneLine(pathFrom(session.cwd, file))}`))];
  return [
    quoted('The goal, as first given', 4, goal),
    {
      heading: 'What the user asked for and ruled out after that',
      weight: 5,
      write: (tokens) => fitLines(requests.map(requestLine), tokens, byImportance(requests).map(requestLine)),
    },
    { heading: 'A summary of the whole session, written just now', weight: 6, write: () => freshSummary },
    quoted("The agent's own latest summary", 4, summary),
    quoted('Its latest plan', 3, plan),
    { heading: 'Its open to-dos', weight: 2, write: (tokens) => fitLines(openTodos, tokens) },
    { heading: 'The last turns', weight: 7, write: (tokens) => writeTurns(lastTurns, tokens) },
    { heading: 'Files that it changed', weight: 2, write: (tokens) => fitLines(files, tokens, files.toReversed()) },
    { heading: 'git status now', weight: 2, write: (tokens) => fitLines(gitStatus, tokens) },
    { heading: 'Why it stopped', weight: 3, write: () => whyItStopped(session, lastTurns.at(-1)) },
  ];
}

function quoted(heading: string, weight: number, quote: Quote | undefined): Section {
  return { heading: `${heading} [${quote?.place}]`, weight, write: () => quote?.text.trim() ?? '' };
}

/** From the newest back. One long turn may take only a part, so that the prompt that it answers is there too. */
function writeTurns(turns: readonly Turn[], tokens: number): string {
  const written: string[] = [];
  let tokensLeft = tokens;
  for (const turn of turns.toReversed()) {
    const share = turn === turns[0] ? tokensLeft : Math.max(tokensLeft * 0.6, Math.min(tokensLeft, MIN_TURN_TOKENS));
    const text = writeTurn(turn, Math.floor(share) - 1);
    if (!text) break;
    written.unshift(text);
    tokensLeft -= estimateTokens(`${text}\n\n`);
    if (tokensLeft < MIN_TURN_TOKENS) break;
  }
  return written.join('\n\n');
}

/** The text and the calls are cut apart, since the end of each is what the next agent needs most. */
function writeTurn({ place, role, text, tools, calls, earlierCalls }: Turn, tokens: number): string {
  // A kept copy has the tools' names, and no more.
  const used = calls.length === 0 && tools.length > 0 ? ` (tools: ${tools.join(', ')})` : '';
  const said = [`[${place} ${role}]${used}`, text].filter(Boolean).join('\n');
  const earlier = earlierCalls > 0 ? [`  (${count(earlierCalls, 'earlier call')})`] : [];
  const roomForCalls = Math.max(Math.floor(tokens * 0.4), tokens - estimateTokens(said) - 1);
  const done = clip([...earlier, ...calls.map(writeCall)].join('\n'), roomForCalls);
  const kept = clip(said, tokens - estimateTokens(done) - 1);
  return kept && [kept, done].filter(Boolean).join('\n');
}

function writeCall({ name, subject, outcome, failure = '' }: Call): string {
  const ending = { ok: 'ok', unknown: 'no result', failed: `failed: ${tail(oneLine(failure), FAILURE_CHARACTERS)}` };
  return `  ${shorten(name, 60)}: ${oneLine(subject)} → ${ending[outcome]}`;
}

function whyItStopped({ kind, stopped }: Session, last: Turn | undefined): string {
  if (stopped?.reason === 'limit') return `${kind} hit a usage limit: ${stopped.message}`;
  if (stopped) return `${kind} ended on an error: ${stopped.message}`;
  if (last?.role === 'user') return "The user's last prompt has no answer.";
  if (last?.endsInCall) return 'It got no further than a tool call: it was interrupted, or is still at work.';
  return 'No error is recorded: the agent had answered, and was waiting for the user.';
}
