import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { scratchFolder, writeFiles } from '../../../test/scratch.js';
// The thread runs a built file.
import { loadAdapters } from '../dist/index.js';

const LONG_WINDED = `export default { kind: 'long', contractVersion: 1, read: {
  version: 1, roots: () => [], list() {}, describe() {},
  *events() { for (let at = 0; at < 2000; at++) yield { type: 'text', role: 'user', text: String(at) }; } } };`;

test('a read fails when its thread is stopped, and does not pass for a shorter session', async () => {
  const home = writeFiles(scratchFolder(), { 'long.mjs': LONG_WINDED });
  const [loaded] = await loadAdapters({ host: { home, env: {} }, conferHome: home }, [join(home, 'long.mjs')], []);
  onTestFinished(loaded.stop);

  async function count(onFirst) {
    let events = 0;
    for await (const _ of loaded.adapter.read.events({}, { details: false })) if (events++ === 0) await onFirst?.();
    return events;
  }
  await expect(count(loaded.stop)).rejects.toThrow('stopped in the middle of the session');
  expect(await count()).toBe(2000);
});
