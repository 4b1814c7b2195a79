// A question to the whole history is answered from passages: a matching message, with the one before and the one
// after, as a question and its answer are apart. The budget goes first to the best passages of the best sessions.
import { estimateTokens, failedWith, shorten } from '@confer/host';
import type { AskHistoryInput, Message, SearchHit, SearchMatch, SearchOutput, Session } from '@confer/protocol';
import { findPassages } from '@confer/search';
import type { SessionSource } from '@confer/sessions';
import { renderMessage } from '../prompts.js';

const DEFAULT_SESSIONS = 8;
const PASSAGES_PER_SESSION = 4;
const MAX_MESSAGE_CHARACTERS = 3000;
/** Even a small budget holds a few passages, and also in a script that takes a token for each character. */
const MESSAGES_PER_BUDGET = 4;

export interface Quoted {
  session: Session;
  /** Its messages as the agent sees them, by index and in order. */
  blocks: Map<number, string>;
}

export interface Retrieved {
  found: SearchOutput;
  quoted: Quoted[];
  tokens: number;
  warnings: string[];
}

export async function retrieve(source: SessionSource, input: AskHistoryInput, budget: number): Promise<Retrieved> {
  const {
    question,
    limit = DEFAULT_SESSIONS,
    with: _agent,
    model,
    effort,
    timeout,
    fallback,
    maxTokens,
    ...rest
  } = input;
  const found = await source.search({ ...rest, query: question, limit });
  const sessions = [...found.hits, ...found.closest];
  // The third session's best passage is worth as much as the first session's third best.
  const passages = sessions
    .flatMap((hit, place) => bestMatches(hit).map((match, rank) => ({ hit, match, order: (place + 1) * (rank + 1) })))
    .sort((a, b) => a.order - b.order);

  const length = Math.min(MAX_MESSAGE_CHARACTERS, Math.floor(budget / MESSAGES_PER_BUDGET));
  const taken = new Map(sessions.map((hit) => [hit, new Map<number, string>()]));
  const warnings = new Set<string>();
  let tokens = 0;
  for (const { hit, match } of passages) {
    const blocks = taken.get(hit) as Map<number, string>;
    const messages = await readAround(source, hit, match).catch((error: unknown) => {
      if (!failedWith(error, 'unreadable')) throw error;
      warnings.add(error.message);
      return [];
    });
    const added = messages
      .filter(({ index }) => !blocks.has(index))
      .map((message) => ({ index: message.index, block: renderMessage(cut(message, match, question, length)) }));
    const cost = added.reduce((sum, { block }) => sum + estimateTokens(block), 0);
    if (tokens + cost > budget) continue;
    tokens += cost;
    for (const { index, block } of added) blocks.set(index, block);
  }

  const quoted = [...taken].flatMap(([hit, blocks]) =>
    blocks.size > 0 ? { session: sessionOf(hit), blocks: new Map([...blocks].sort(([a], [b]) => a - b)) } : [],
  );
  return { found, quoted, tokens, warnings: [...warnings] };
}

type Place = Pick<SearchMatch, 'messageIndex' | 'matched' | 'inTool'>;

/** Where only the name matches, the session's start says most about it. */
function bestMatches({ matches }: SearchHit): Place[] {
  if (matches.length === 0) return [{ messageIndex: 0, matched: [] }];
  return matches.toSorted((a, b) => (a.rank ?? a.ordinal) - (b.rank ?? b.ordinal)).slice(0, PASSAGES_PER_SESSION);
}

async function readAround(source: SessionSource, session: Session, match: Place): Promise<Message[]> {
  const [first, last] = [Math.max(0, match.messageIndex - 1), match.messageIndex + 1];
  const conversation = await source.open(session, { tools: match.inTool });
  const messages: Message[] = [];
  for await (const message of conversation.messages(first)) {
    if (message.index >= first) messages.push(message);
    if (message.index >= last) break;
  }
  return messages;
}

/** Of a long message, the part around the words that matched. */
function cut(message: Message, { messageIndex, matched }: Place, question: string, length: number): Message {
  const { text, details = [] } = message;
  const isMatch = message.index === messageIndex;
  if (text.length <= length && !(isMatch && details.length > 0)) return { ...message, details: undefined };
  const sought = isMatch ? message : { ...message, details: undefined };
  const [passage] = findPassages([sought], [...matched, question].join(' '), 1, length);
  return { ...message, text: passage?.text ?? shorten(text, length), details: undefined };
}

function sessionOf(hit: SearchHit & { missed?: unknown; respelt?: unknown }): Session {
  const { source, matchCount, nameMatched, score, matches, around, missed, respelt, ...session } = hit;
  return session;
}
