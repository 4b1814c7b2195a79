import { cpSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { filesBelow } from '../../../test/scratch.js';
import { idsOf, newWorld } from '../../core/test/world.js';
import { openDatabase } from '../../sqlite/src/index.js';

const RECORDED = join(import.meta.dirname, '../../../../shared/transcripts/recorded');
const share = (lines, part) => Math.ceil(lines.length * part);

const CUTS = {
  'a newline': { lines: () => [''], rows: 'true' },
  'NUL bytes': { lines: (lines) => ['\0'.repeat(lines.join().length)], rows: 'true' },
  'the first half': { lines: (lines) => lines.slice(0, share(lines, 0.5)), rows: 'place > 0.5' },
  'the last third': { lines: (lines) => lines.slice(share(lines, 0.67)), rows: 'place < 0.67' },
};

function cut(home, { lines, rows }) {
  for (const path of filesBelow(home).filter((file) => !file.includes('/confer/'))) {
    if (path.endsWith('.jsonl')) writeFileSync(path, `${lines(readFileSync(path, 'utf8').split('\n')).join('\n')}\n`);
    if (!path.endsWith('opencode.db')) continue;
    const database = openDatabase(path);
    const tables = database.all("SELECT name FROM sqlite_master WHERE name IN ('message', 'session_message')");
    for (const { name } of tables) {
      const placed = `SELECT id, percent_rank() OVER (PARTITION BY session_id ORDER BY time_created) AS place FROM ${name}`;
      database.exec(`DELETE FROM ${name} WHERE id IN (SELECT id FROM (${placed}) WHERE ${rows})`);
    }
    database.close();
  }
}

async function conversationsIn(confer) {
  const conversations = {};
  for (const session of idsOf(await confer.listSessions({ subagents: true }))) {
    const { messages } = await confer.readSession({ session });
    conversations[session] = messages.map(({ role, text }) => `${role}: ${text}`);
  }
  return conversations;
}

describe.each(['claude', 'codex', 'copilot', 'grok', 'omp', 'opencode', 'pi'])(
  'the recorded history of %s',
  (agent) => {
    const recorded = join(RECORDED, agent, 'home');
    function recordedWorld({ skip }) {
      skip(!existsSync(recorded), 'the recorded histories are not beside this checkout');
      const world = newWorld();
      cpSync(recorded, world.home, { recursive: true });
      return world;
    }

    test.for(Object.keys(CUTS))('loses nothing when only %s is left', async (left, context) => {
      const { home, confer } = recordedWorld(context);
      await confer.sync();
      const before = await conversationsIn(confer);
      cut(home, CUTS[left]);
      await confer.sync();
      const after = await conversationsIn(confer);
      expect(Object.keys(before).length).toBeGreaterThan(3);
      // A file that has lost its rewind shows the abandoned turns too, so there may be more than before.
      for (const [id, messages] of Object.entries(before)) {
        for (const message of messages)
          expect(
            after[id].some((kept) => kept.startsWith(message)),
            message,
          ).toBe(true);
      }
    });

    test('follows its growth and its rewinds', async (context) => {
      const { home, confer, scanning } = recordedWorld(context);
      cut(home, CUTS['the first half']);
      await confer.sync();
      cpSync(recorded, home, { recursive: true });
      expect((await confer.sync()).warnings).toEqual([]);
      expect(await conversationsIn(confer)).toEqual(await conversationsIn(scanning));
    });
  },
);
