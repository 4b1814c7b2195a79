import assert from 'node:assert/strict';
import { validate } from '@confer/host';
import { type Facts, factsSchema, type Json, readEventSchema, type Source, sourceSchema } from '@confer/protocol';
import type { Adapter, Host, ReadCapability } from '../adapter.js';
import { type FoldedMessage, foldMessages, newReport, type ReadReport } from '../fold.js';

/** One session as an adapter gave it, with every value checked against the contract. */
export interface ReadBack {
  source: Source;
  facts: Facts;
  describeCheckpoint?: Json;
  messages: FoldedMessage[];
  report: ReadReport;
}

interface Options {
  details?: boolean;
  /** An earlier read of the same home, whose checkpoints are then used. */
  after?: ReadonlyMap<string, ReadBack>;
}

/** Reads all sessions in a home, by id, the way Confer does. */
export async function readHome({ read }: Adapter, host: Host, options: Options = {}): Promise<Map<string, ReadBack>> {
  assert(read, 'the adapter has no read capability');
  const sessions = new Map<string, ReadBack>();
  for (const root of await read.roots(host)) {
    for (const listed of (await read.list(root, host)).sources) {
      sourceSchema.parse(listed);
      if (sessions.has(listed.id)) continue;
      const session = await readSource(read, listed, options);
      if (session) sessions.set(listed.id, session);
    }
  }
  return sessions;
}

/** Undefined for a source that turns out to be no session. */
export async function readSource(
  read: ReadCapability,
  listed: Source,
  options: Options,
): Promise<ReadBack | undefined> {
  // A source must survive being sent to another thread.
  const source = JSON.parse(JSON.stringify(listed)) as Source;
  const earlier = options.after?.get(source.id);
  const description = await read.describe(source, earlier?.describeCheckpoint);
  if (!description) return undefined;
  const facts = validate(factsSchema.strict(), description.facts, { subject: 'its facts break the contract' });
  const conversation = facts.unreadable
    ? { messages: [], report: newReport() }
    : await readConversation(read, source, options.details ?? false, earlier);
  return { source, facts, describeCheckpoint: description.checkpoint, ...conversation };
}

async function readConversation(
  read: ReadCapability,
  source: Source,
  details: boolean,
  earlier: ReadBack | undefined,
): Promise<Pick<ReadBack, 'messages' | 'report'>> {
  const continuing = earlier?.report.checkpoint === undefined ? undefined : earlier.messages.at(-1);
  const checkpoint = continuing && (JSON.parse(JSON.stringify(earlier?.report.checkpoint)) as Json);
  let isResumed = checkpoint !== undefined;
  async function* checked(): ReturnType<ReadCapability['events']> {
    let position = 0;
    for await (const event of read.events(source, { checkpoint, details })) {
      assert(event.type !== 'restart' || position === 0, 'a restart must be the first event');
      if (event.type === 'restart') isResumed = false;
      position++;
      yield readEventSchema.parse(event);
    }
  }
  const report = newReport();
  const fresh: FoldedMessage[] = [];
  const detail = details ? <T>(found: T): T => found : undefined;
  for await (const message of foldMessages(checked(), { report, continuing, detail })) fresh.push(message);
  if (isResumed && earlier?.report.calls) report.calls = [...earlier.report.calls, ...(report.calls ?? [])];
  return { messages: [...(earlier?.messages.slice(0, fresh[0]?.index ?? 0) ?? []), ...fresh], report };
}
