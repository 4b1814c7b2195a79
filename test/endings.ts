import { statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder, writeFiles } from './scratch.js';

/** The cases that every adapter of a JSON Lines file passes. `failure(message)` makes a record of a failed request. */
export function testEndings(adapter, { file, opening, failure, reply, aside = {}, branch }) {
  async function factsAfter(...records) {
    const home = writeFiles(scratchFolder(), { ...aside, [file]: [...opening, ...records] });
    const host = { home, env: {} };
    const [root] = await adapter.read.roots(host);
    const [source] = (await adapter.read.list(root, host)).sources;
    const { facts } = await adapter.read.describe(source);
    expect(facts.bytes).toBe(statSync(join(home, file)).size);
    return facts;
  }

  test('tells a limit from another failure, and forgets both after a reply', async () => {
    const limit = "You've hit your session limit · resets 5pm";
    expect((await factsAfter(reply, failure(limit))).stopped).toEqual({ reason: 'limit', message: limit });
    expect((await factsAfter(failure('500 Overloaded'))).stopped).toEqual({
      reason: 'error',
      message: '500 Overloaded',
    });
    const recovered = await factsAfter(failure(limit), reply);
    expect([recovered.stopped, recovered.branch]).toEqual([undefined, branch]);
  });
}
