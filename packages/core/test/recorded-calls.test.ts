import { cpSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { callsOf } from '@confer/protocol/internal';
import { expect, test } from 'vitest';
import { CHECKOUT } from '../../../test/workspace.js';
import { newWorld } from './world.js';

const RECORDED = join(CHECKOUT, '../shared/transcripts/recorded');

test.for(['claude', 'codex', 'copilot'])(
  "%s's own record tells a failed command, and a changed file",
  async (kind, { skip }) => {
    skip(!existsSync(RECORDED), 'needs the recorded histories in ../shared');
    const { home, confer } = newWorld();
    cpSync(join(RECORDED, kind, 'home'), home, { recursive: true });
    const [{ ref }] = (await confer.searchSessions({ query: '"one cent short"' })).hits;
    const calls = (await confer.readSession({ session: ref, tools: true })).messages.flatMap(callsOf);
    expect(calls[0]).toMatchObject({ subject: 'sh test.sh', outcome: 'failed' });
    expect(calls[1].outcome).toBe('ok');
    expect(calls.flatMap(({ changedFiles }) => changedFiles)).toEqual([expect.stringMatching(/src\/cart\.js$/)]);
  },
);
