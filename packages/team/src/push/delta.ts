// Finds what a server lacks of a conversation, by a chain of digests over its messages.
import { createHash } from 'node:crypto';
import type { SessionChange } from '@confer/protocol';
import { MAX_PUSHED_MESSAGE_CHARACTERS, shorten } from '@confer/protocol/internal';
import type { Outgoing } from '@confer/sessions';
import type { Known } from './manifest.js';

const PIECE_CHARACTERS = 1024 * 1024;
const ROW_CHARACTERS = 200;
const MAX_NAMES = 2000;

type Sent = SessionChange['messages'][number];
type Source = Awaited<ReturnType<Outgoing['open']>>;

/** A run of messages, with the marks that the session has once it is stored. */
export type Piece = Pick<SessionChange, 'base' | 'from' | 'messages' | 'digest' | 'priorDigest'> & {
  isLast: boolean;
  characters: number;
  /** The messages that were too long to be sent whole. */
  shortened: number;
};

interface Link {
  index: number;
  digest: string;
  priorDigest: string;
}

const START: Link = { index: 0, digest: 'empty', priorDigest: '' };

export function digestOf(value: unknown): string {
  return createHash('sha256').update(JSON.stringify(value)).digest('base64url').slice(0, 32);
}

/** Each piece builds on the one before, so a push that breaks off goes on from the last that was stored. */
export async function* piecesOf(source: Source, known: Known | undefined): AsyncGenerator<Piece> {
  let link = known?.digest ? await sharedStart(source, known) : START;
  const begin = (base: string | null): Piece => ({
    ...link,
    base,
    from: link.index,
    messages: [],
    isLast: false,
    characters: ROW_CHARACTERS,
    shortened: 0,
  });
  let piece = begin(known?.digest || null);
  const first = link.index;
  for await (const message of source.messages(first)) {
    if (message.index < first) continue;
    if (piece.characters > PIECE_CHARACTERS) {
      yield { ...piece, ...link };
      piece = begin(link.digest);
    }
    const sent = sendable(message);
    piece.messages.push(sent);
    piece.characters += sent.text.length + ROW_CHARACTERS + [...sent.tools, ...sent.paths].join().length;
    piece.shortened += Number(sent.text !== message.text);
    link = after(link, sent);
  }
  yield { ...piece, ...link, isLast: true };
}

/** The server has all of its messages right, or all but a last one that has grown. After a rewind, all are sent. */
async function sharedStart(source: Source, known: Known): Promise<Link> {
  let [link, shared] = [START, START];
  for await (const message of source.messages(0)) {
    if (link.index === known.total) break;
    link = after(link, sendable(message));
    if (link.digest === known.digest || link.digest === known.priorDigest) shared = link;
  }
  return shared;
}

function after({ index, digest }: Link, message: Sent): Link {
  return { index: index + 1, digest: digestOf([digest, message]), priorDigest: digest };
}

function sendable({ role, text, timestamp, tools, paths, flagged }: Sent): Sent {
  const [names, files] = [tools, paths].map((list) => list.slice(0, MAX_NAMES).map((item) => shorten(item, 1000))) as [
    string[],
    string[],
  ];
  return {
    role,
    text: shorten(text, MAX_PUSHED_MESSAGE_CHARACTERS),
    timestamp,
    tools: names,
    paths: files,
    flagged: flagged || undefined,
  };
}
