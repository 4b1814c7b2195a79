import { type Adapter, CONTRACT_VERSION } from '@confer/adapter-kit';
import { isObject, messageOf, validate } from '@confer/host';
import type { ReadEvent } from '@confer/protocol';
import type * as z from 'zod';
import type { Thread } from './thread.js';

const CALL_SECONDS = 10;
/** A reader may go through a whole large file before its first event. */
const EVENT_SECONDS = 30;
const MAX_EVENTS = 10_000_000;

/** An adapter whose methods run in its thread, under a time limit, and whose results are checked. */
export async function proxyOf(thread: Thread): Promise<Adapter> {
  // The schemas load while the thread starts.
  const [exported, { FUNCTION_MARK, outlineSchema, resultSchemaOf }] = await Promise.all([
    thread.load(CALL_SECONDS),
    import('./contract.js'),
  ]);
  if (!isObject(exported)) throw new Error('its default export is not an adapter');
  if (exported.contractVersion !== CONTRACT_VERSION) {
    const version = JSON.stringify(exported.contractVersion) ?? 'missing';
    throw new Error(`its contract version is ${version}, and this Confer needs ${CONTRACT_VERSION}`);
  }
  const outline = validate(outlineSchema, exported, { subject: 'it breaks the contract' });
  const failureIn = (name: string, error: unknown): Error =>
    new Error(`the adapter ${outline.kind} failed in ${name}: ${messageOf(error)}`);
  const checked = <T>(schema: z.ZodType<T>, value: unknown): T =>
    validate(schema, value, { subject: 'its result breaks the contract' });
  // As an object, since a list would turn an absent argument into null.
  const packed = (args: unknown[]): string => JSON.stringify({ ...args });

  async function* events(...args: unknown[]): AsyncGenerator<ReadEvent> {
    let stream: number | undefined;
    try {
      stream = Number(
        await thread.ask({ type: 'open', capability: 'read', method: 'events', args: packed(args) }, EVENT_SECONDS),
      );
      const batchSchema = (await resultSchemaOf('read.events')) as z.ZodType<ReadEvent[]>;
      for (let total = 0; total <= MAX_EVENTS; ) {
        const batch = checked(batchSchema, await thread.ask({ type: 'next', stream }, EVENT_SECONDS));
        if (batch.length === 0) return;
        total += batch.length;
        yield* batch;
      }
      throw new Error(`it gave over ${MAX_EVENTS} events`);
    } catch (error) {
      throw failureIn('read.events', error);
    } finally {
      if (stream !== undefined) await thread.ask({ type: 'close', stream }, CALL_SECONDS).catch(() => undefined);
    }
  }

  function methodOf(capability: string, method: string): unknown {
    const name = `${capability}.${method}`;
    if (name === 'read.events') return events;
    return async (...args: unknown[]) => {
      try {
        const result = await thread.ask({ type: 'call', capability, method, args: packed(args) }, CALL_SECONDS);
        return checked(await resultSchemaOf(name), result);
      } catch (error) {
        throw failureIn(name, error);
      }
    };
  }

  const parts = Object.entries(outline).map(([capability, part]) => {
    if (!isObject(part)) return [capability, part];
    const fields = Object.entries(part).map(([name, value]) => [
      name,
      value === FUNCTION_MARK ? methodOf(capability, name) : value,
    ]);
    return [capability, Object.fromEntries(fields)];
  });
  return { ...Object.fromEntries(parts), contractVersion: CONTRACT_VERSION } as Adapter;
}
