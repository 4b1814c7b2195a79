// What must hold of each session, in a fixture and in a real history alike. No message quotes a transcript.
import assert from 'node:assert/strict';
import { isDeepStrictEqual } from 'node:util';
import { count } from '@confer/host';
import type { ReadBack } from './read-home.js';

/** A shorter text could be in a checkpoint by chance. */
const MIN_TELLING_LENGTH = 12;
const COMPARED_LENGTH = 24;

export function assertAllUnderstood({ source, report }: ReadBack): void {
  const unknown = [...report.unknown.keys()];
  assert(unknown.length === 0, `${source.id} has records that the adapter does not know: ${unknown.join(', ')}`);
  assert(report.corrupt === 0, `${source.id} has ${count(report.corrupt, 'line')} that the adapter takes for corrupt`);
}

export function assertSameMessages(plain: ReadBack, detailed: ReadBack): void {
  const shapeOf = ({ messages }: ReadBack): unknown => messages.map(({ role, text, tools }) => [role, text, tools]);
  assert(isDeepStrictEqual(shapeOf(plain), shapeOf(detailed)), `${plain.source.id} has other messages with details`);
}

export function assertNoTextInCheckpoints({ source, messages, facts, report, describeCheckpoint }: ReadBack): void {
  const stored = JSON.stringify([report.checkpoint, describeCheckpoint]);
  // A prompt may well be a path or an id, which a checkpoint may hold for its own reasons.
  const own = JSON.stringify(source);
  for (const text of [facts.name, facts.title, ...messages.map((message) => message.text)]) {
    if (!text || text.length < MIN_TELLING_LENGTH) continue;
    const start = JSON.stringify(text.slice(0, COMPARED_LENGTH)).slice(1, -1);
    assert(!stored.includes(start) || own.includes(start), `a checkpoint of ${source.id} holds text of the session`);
  }
}
