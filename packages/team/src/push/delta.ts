// Finds what a server lacks of a conversation, by a chain of digests: each covers one message and the digest before it.
// The server keeps the last two. If the sender's chain passes through the last, the conversation has only grown, and if
// through the one before, its last message has. Otherwise the server's copy is read and merged with the sender's.

import { shorten } from '@confer/host';
import type { SessionChange } from '@confer/protocol';
import { MAX_PUSHED_MESSAGE_CHARACTERS } from '@confer/protocol/internal';
import { mergeWithCopy, type Outgoing } from '@confer/sessions';
import type { StoredMessage } from '@confer/store';
import type { Known } from './manifest.js';
import { digestOf } from './marks.js';

const PIECE_CHARACTERS = 1024 * 1024;
/** About what the JSON around a message's text takes. */
const ROW_CHARACTERS = 200;
/** Of a message's tools, and of its paths. */
const MAX_NAMES = 2000;
const MAX_NAME_CHARACTERS = 1000;

type Sent = SessionChange['messages'][number];
type Source = Awaited<ReturnType<Outgoing['open']>>;

type Run = Pick<SessionChange, 'base' | 'from' | 'messages'> & { characters: number };

/** A run of messages, with the marks that the session has once it is stored. */
export interface Piece extends Run, Pick<SessionChange, 'digest' | 'priorDigest'> {
  isLast: boolean;
  /** In the last piece: the messages that were too long to be sent whole. */
  shortened: number;
  /** In the last piece: the messages that only the server had. */
  restored: number;
}

interface Link {
  index: number;
  digest: string;
  priorDigest: string;
}

interface SharedStart {
  link: Link;
  /** The last message that is shared. */
  before?: StoredMessage;
}

const START: Link = { index: 0, digest: 'empty', priorDigest: '' };

/** What the server has of the conversation. */
export interface ServerCopy extends Pick<Known, 'digest' | 'priorDigest' | 'total'> {
  messages(from: number): AsyncIterable<StoredMessage>;
  isFromOlderReader: boolean;
}

/** Each piece builds on the one before, so a push that breaks off goes on from the last that was stored. */
export async function* piecesOf(
  source: Source,
  evidence: Outgoing['evidence'],
  copy: ServerCopy | undefined,
): AsyncGenerator<Piece> {
  const { link: start, before } = copy ? await sharedStart(source, copy) : { link: START, before: undefined };
  const first = start.index;
  let shortened = 0;
  let restored = 0;
  async function* sendables(): AsyncGenerator<StoredMessage> {
    for await (const message of source.messages(first)) {
      if (message.index < first) continue;
      const sent = sendable(message);
      if (sent.text !== message.text) shortened++;
      yield { ...sent, index: message.index };
    }
  }

  // Where the source is not simply longer, the server may hold the only copy of some messages.
  const onServer = new Map<number, string>();
  async function* download({ messages }: ServerCopy): AsyncGenerator<StoredMessage> {
    for await (const message of messages(first)) {
      onServer.set(message.index, contentOf(message));
      yield message;
    }
  }
  const messages =
    copy && first < copy.total
      ? mergeWithCopy({
          copy: download(copy),
          source: sendables(),
          evidence,
          before,
          isFromOlderReader: copy.isFromOlderReader,
          onRestored(count) {
            restored = count;
          },
        })
      : sendables();

  let link = start;
  const begin = (base: string | null): Run => ({ base, from: link.index, messages: [], characters: ROW_CHARACTERS });
  let run = begin(copy?.digest ?? null);
  // Messages that the server has just so are passed over, up to the first that differs.
  let hasBegun = false;
  for await (const message of messages) {
    if (run.characters > PIECE_CHARACTERS) {
      yield { ...run, ...link, isLast: false, shortened: 0, restored: 0 };
      run = begin(link.digest);
    }
    const sent = sendable(message);
    link = after(link, sent);
    // Reading does not give a message's paths, and the last one may have gained some.
    const mayHaveGrown = link.index === copy?.total && sent.paths.length > 0;
    hasBegun ||= mayHaveGrown || onServer.get(message.index) !== contentOf(message);
    if (!hasBegun) {
      run.from = link.index;
      continue;
    }
    run.messages.push(sent);
    run.characters += sizeOf(sent);
  }
  yield { ...run, ...link, isLast: true, shortened, restored };
}

function sizeOf({ text, tools, paths, changedPaths = [] }: Sent): number {
  return ROW_CHARACTERS + text.length + [...tools, ...paths, ...changedPaths].join().length;
}

function contentOf({ role, text, timestamp, tools }: StoredMessage): string {
  return digestOf([role, text, timestamp, tools]);
}

/** How far the marks alone show that the server has the right messages: all of its own, all but the last, or none. */
async function sharedStart(source: Source, known: ServerCopy): Promise<SharedStart> {
  let link = START;
  let shared: SharedStart = { link };
  for await (const message of source.messages(0)) {
    if (link.index === known.total) break;
    link = after(link, sendable(message));
    if (link.digest === known.digest || link.digest === known.priorDigest) shared = { link, before: message };
  }
  return shared;
}

function after({ index, digest }: Link, message: Sent): Link {
  return { index: index + 1, digest: digestOf([digest, message]), priorDigest: digest };
}

function sendable({ role, text, timestamp, tools, paths, changedPaths, flagged }: Sent): Sent {
  const bounded = (names: string[]): string[] =>
    names.slice(0, MAX_NAMES).map((name) => shorten(name, MAX_NAME_CHARACTERS));
  return {
    role,
    text: shorten(text, MAX_PUSHED_MESSAGE_CHARACTERS),
    timestamp,
    tools: bounded(tools),
    paths: bounded(paths),
    changedPaths: changedPaths && bounded(changedPaths),
    flagged: flagged || undefined,
  };
}
