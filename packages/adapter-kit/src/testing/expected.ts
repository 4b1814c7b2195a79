import assert from 'node:assert/strict';
import type { Facts, ModelCall, Role } from '@confer/protocol';
import { distinctCalls } from '../usage.js';
import type { ReadBack } from './read-home.js';

export interface ExpectedSession {
  id: string;
  /** Only the facts that are given are compared. */
  facts?: Facts;
  messages: { role: Role; text: string; tools?: string[] }[];
  /** Text that must be among the details, and in no message. */
  details?: string[];
  /** Every file that its tools read or changed. */
  paths?: string[];
  /** Each of its model calls once, in order. Only the fields that are given are compared. */
  calls?: ModelCall[];
}

export function assertAsExpected(sessions: Map<string, ReadBack>, expected: ExpectedSession[]): void {
  assert.deepEqual([...sessions.keys()].sort(), expected.map(({ id }) => id).sort());
  for (const { id, facts: wantedFacts = {}, messages: wanted, paths, calls } of expected) {
    const { facts, messages, report } = sessions.get(id) as ReadBack;
    const shape = ({ role, text, tools = [] }: ExpectedSession['messages'][number]) => ({ role, text, tools });
    assert.deepEqual(
      { id, facts: fieldsLike(wantedFacts, facts), messages: messages.map(shape) },
      { id, facts: wantedFacts, messages: wanted.map(shape) },
    );
    const touched = messages.flatMap((message) => message.paths);
    if (paths) assert.deepEqual(touched, paths);
    if (calls) {
      const found = distinctCalls(report.calls ?? []).map((call, at) => fieldsLike(calls[at] ?? call, call));
      assert.deepEqual({ id, calls: found }, { id, calls });
    }
  }
}

/** The fields of `found` that `wanted` names. */
function fieldsLike<T extends object>(wanted: T, found: T): object {
  return Object.fromEntries(Object.keys(wanted).map((name) => [name, found[name as keyof T]]));
}
