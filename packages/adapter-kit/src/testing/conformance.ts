import assert from 'node:assert/strict';
import { chmodSync, cpSync, mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { within } from '@confer/host';
import type { Adapter } from '../adapter.js';
import { OUTLINE_TEST, TESTS, type Trial } from './cases.js';
import type { ExpectedSession } from './expected.js';
import { readHome } from './read-home.js';

export interface Fixture {
  /** A folder laid out like a user's home, or a function that writes one. The tests work on a copy. */
  home: string | ((home: string) => void | Promise<void>);
  sessions: ExpectedSession[];
}

export interface ConformanceTest {
  name: string;
  run(): Promise<void>;
}

/**
 * What every adapter must do, for any test runner:
 * `for (const { name, run } of conformanceTests(adapter, fixture)) test(name, run);`
 */
export function conformanceTests(adapter: Adapter, fixture: Fixture): ConformanceTest[] {
  // Every capability is optional, and all tests but the first are about reading.
  const tests = Object.entries(TESTS).filter(([name]) => adapter.read || name === OUTLINE_TEST);
  return tests.map(([name, body]) => ({
    name,
    async run() {
      const home = mkdtempSync(join(tmpdir(), 'confer-conformance-'));
      try {
        if (typeof fixture.home === 'string') cpSync(fixture.home, home, { recursive: true });
        else await fixture.home(home);
        for (const path of readdirSync(home, { recursive: true, encoding: 'utf8' })) chmodSync(join(home, path), 0o700);
        await body({
          adapter,
          expected: fixture.sessions,
          home,
          read: (options) => readCopies(adapter, home, options),
        });
      } finally {
        rmSync(home, { recursive: true, force: true });
      }
    },
  }));
}

/** Some tests damage the files that were read, so those must be the copies. */
async function readCopies(
  adapter: Adapter,
  home: string,
  options: Parameters<Trial['read']>[0],
): ReturnType<Trial['read']> {
  const sessions = await readHome(adapter, { home, env: {} }, options);
  const isCopy = within([home]);
  for (const { source } of sessions.values())
    assert(isCopy(source.path), `${source.path} is outside the home that the adapter was given`);
  return sessions;
}
