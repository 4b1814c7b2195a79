import { shorten } from '@confer/host';
import type { Detail, Message, Todo } from '@confer/protocol';
import { type Call, callsOf, continuedSessionId } from '@confer/protocol/internal';
import { type Request, requestOf } from './requests.js';

/** The last words of every briefing. */
export const BRIEFING_END = '<words>';
const LAST_TURNS = 12;
const CALLS_PER_TURN = 8;
const MAX_SUBJECT_CHARACTERS = 160;

export interface Quote {
  /** Such as `msg 3`, or `msg 3 of 2feead2c` in an earlier session. */
  place: string;
  text: string;
}

export interface Turn extends Quote {
  role: Message['role'];
  tools: string[];
  /** Only the last few. */
  calls: Call[];
  earlierCalls: number;
  /** No text follows its last call. */
  endsInCall: boolean;
}

/** All that a briefing can use of a session. */
export interface Digest {
  goal?: Quote;
  requests: Request[];
  summary?: Quote;
  plan?: Quote;
  todos: Todo[];
  /** The most recently changed comes last. */
  changedFiles: Set<string>;
  lastTurns: Turn[];
}

export function newDigest(): Digest {
  return { requests: [], todos: [], changedFiles: new Set(), lastTurns: [] };
}

/** Takes what it needs from the next message, so that a session of any size is read once and never held. */
export function digestMessage(digest: Digest, message: Message, earlierRef?: string): void {
  const { index, role, text, tools, details = [] } = message;
  const place = earlierRef ? `msg ${index} of ${earlierRef}` : `msg ${index}`;
  const isHandover = role === 'user' && digest.goal !== undefined && continuedSessionId(text) !== undefined;
  const said = isHandover ? afterBriefing(text) : text;
  if (role === 'user' && !digest.goal) digest.goal = { place, text };
  else if (role === 'user' && said) digest.requests.push(requestOf(place, said));

  for (const detail of details) {
    if (detail.type === 'compaction' && detail.text.trim()) digest.summary = { place, text: detail.text };
    if (detail.isPlan) digest.plan = { place, text: detail.text.replace(/^plan: /m, '') };
    if (detail.todos) digest.todos = withUpdate(digest.todos, detail.todos);
  }

  const calls = callsOf(message);
  for (const file of calls.flatMap(({ changedFiles }) => changedFiles)) {
    digest.changedFiles.delete(file);
    digest.changedFiles.add(file);
  }

  const lastCalls = calls
    .slice(-CALLS_PER_TURN)
    .map((call) => ({ ...call, subject: shorten(call.subject, MAX_SUBJECT_CHARACTERS) }));
  digest.lastTurns.push({
    place,
    role,
    text: isHandover ? said || '(the briefing)' : text,
    tools,
    calls: lastCalls,
    earlierCalls: calls.length - lastCalls.length,
    endsInCall: details.some(({ type, textOffset }) => type === 'tool_call' && textOffset === text.length),
  });
  if (digest.lastTurns.length > LAST_TURNS) digest.lastTurns.shift();
}

/** What a prompt holds beside a briefing, or beside the sentence that names its file. */
function afterBriefing(prompt: string): string {
  const end = prompt.lastIndexOf(BRIEFING_END);
  return end < 0 ? '' : prompt.slice(end + BRIEFING_END.length).trim();
}

function withUpdate(todos: Todo[], { items, isPartial }: NonNullable<Detail['todos']>): Todo[] {
  const updated = isPartial ? [...todos] : [];
  for (const item of items) {
    // An agent that adds items one by one numbers them from 1.
    const id = item.id ?? String(updated.length + 1);
    const known = updated.find((todo) => todo.id === id);
    const merged = { id, text: item.text ?? known?.text, state: item.state ?? known?.state };
    if (known) updated[updated.indexOf(known)] = merged;
    else updated.push(merged);
  }
  return updated;
}
