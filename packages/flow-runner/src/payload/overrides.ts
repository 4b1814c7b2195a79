// A caller's changes to a payload, by JSONPath.
import { isTooDeep, type JsonObject } from '@confer/host';
import type { Profile } from '@confer/protocol';
import { concretePath, setAt, textAt } from './paths.js';

const MAX_OVERRIDES = 20;
const MAX_BYTES = 4096;
const MAX_DEPTH = 32;

/** Patches a payload. With any problem it is spoilt, and must not be sent. */
export function applyOverrides(
  payload: JsonObject,
  overrides: JsonObject,
  { envelope }: Profile,
): { path: string; reason: string }[] {
  const entries = Object.entries(overrides);
  if (entries.length > MAX_OVERRIDES) return [{ path: '$', reason: `at most ${MAX_OVERRIDES} overrides are allowed` }];
  const transactionId = textAt(payload, envelope.transaction_id);
  const hasOwnTransaction = (): boolean => textAt(payload, envelope.transaction_id) === transactionId;

  /** Gives why it cannot be done, if it cannot. */
  function apply(path: string, value: unknown): string | undefined {
    const steps = concretePath(path);
    if (!steps || steps.length > MAX_DEPTH) return 'must name one place, such as $.message.items[0].id';
    if (isTooDeep(value, MAX_DEPTH) || Buffer.byteLength(JSON.stringify(value) ?? '') > MAX_BYTES) {
      return `the value may be at most ${MAX_BYTES} bytes, and ${MAX_DEPTH} levels deep`;
    }
    const hadOwnTransaction = hasOwnTransaction();
    if (!setAt(payload, steps, value)) return 'the payload has no object or list there';
    return hadOwnTransaction && !hasOwnTransaction() ? 'the transaction id cannot be changed' : undefined;
  }

  return entries.flatMap(([path, value]) => {
    const reason = apply(path, value);
    return reason ? { path, reason } : [];
  });
}
