// A message is a whole turn, so the last one grows while its agent works. Each look reads from that message on, and
// prints only what is new in it.
import { setTimeout } from 'node:timers/promises';
import type { Message, ReadInput, Session } from '@confer/protocol';
import type { Invocation } from '../command.js';
import { interruptible } from '../interrupt.js';
import { wholeReference } from '../references.js';
import type { Terminal } from '../terminal.js';
import { printEnding, printHeading, printMessageHeading, printParts } from '../views/transcript.js';

const PAUSE_MS = 500;
const SERVER_PAUSE_MS = 3000;
const FIRST_MESSAGES = 2;

/** `vrefer --follow`. With `--json`, a line for each message, and again whenever that has grown. */
export async function follow(
  { flags, confer, terminal }: Omit<Invocation, 'flags'> & { flags: { json?: true } },
  { last = FIRST_MESSAGES, ...input }: ReadInput,
): Promise<void> {
  let transcript = await confer.streamSession({ ...input, last, end: undefined });
  const session = wholeReference(transcript);
  terminal.warn(transcript.warnings);
  if (!flags.json) printHeading(terminal, transcript);
  const read = (window: Partial<ReadInput>) =>
    confer.streamSession({ ...input, session, start: undefined, end: undefined, maxTokens: undefined, ...window });

  let shown: Message | undefined;
  let failure: string | undefined;
  async function printNews(): Promise<void> {
    for await (const message of transcript.messages) {
      if (!flags.json) printGrowth(terminal, message, shown);
      else if (JSON.stringify(message) !== JSON.stringify(shown)) terminal.json(message);
      shown = message;
    }
    if (!flags.json && transcript.stopped?.message !== failure) printEnding(terminal, transcript);
    failure = transcript.stopped?.message;
    terminal.finish();
  }

  async function watch(signal: AbortSignal): Promise<void> {
    while (!signal.aborted) {
      await printNews();
      do {
        await setTimeout(transcript.remote ? SERVER_PAUSE_MS : PAUSE_MS, undefined, { signal }).catch(() => {});
        if (signal.aborted) return;
      } while (isUnchanged(transcript, (await confer.resolveSession({ session })).candidates[0]));
      transcript = await read({ start: shown?.index ?? transcript.range[0] });
      if (transcript.total <= (shown?.index ?? -1)) transcript = await read({ last: 1 });
    }
  }
  await interruptible(terminal, watch, { runsUntilStopped: true });
}

/** Where the size is not known, a session is read each time. */
function isUnchanged(before: Session, now: Session | undefined): boolean {
  return now?.bytes !== undefined && now.bytes === before.bytes && now.updatedAt === before.updatedAt;
}

function printGrowth(terminal: Terminal, message: Message, shown: Message | undefined): void {
  const isNext = !shown || message.index > shown.index;
  const hasGrown = !isNext && message.index === shown.index && message.text.startsWith(shown.text);
  if (!hasGrown) {
    if (shown) terminal.line();
    if (!isNext) terminal.line('(the session was rewound)\n', 'highlight');
    printMessageHeading(terminal, message);
  }
  const seenText = hasGrown ? shown.text.length : 0;
  const all = detailsOf(message);
  const details = all.slice(hasGrown ? detailsOf(shown).length : 0).map((detail) => ({
    ...detail,
    // A result can come long after its call was printed.
    name: detail.name ?? all.find(({ callId }) => callId && callId === detail.callId)?.name,
    textOffset: Math.max(0, (detail.textOffset ?? message.text.length) - seenText),
  }));
  printParts(terminal, { text: message.text.slice(seenText), details });
}

/** Reasoning hangs on a prompt only until the reply that it belongs to has begun. */
function detailsOf({ role, details = [] }: Message): NonNullable<Message['details']> {
  return details.filter(({ type }) => role === 'assistant' || type !== 'reasoning');
}
