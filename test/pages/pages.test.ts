import { join } from 'node:path';
import { test } from 'vitest';
import { ClaudeSession } from '../claude-history.js';
import { ANSWERS, CHORES } from './cues.js';
import { followPage } from './follow.js';
import { prepareShop } from './shop.js';

const agents = ['claude', 'codex'];

test.for(['README.md', 'docs/reading.md', 'docs/searching.md', 'docs/usage.md', 'docs/mcp.md'])('%s', (page, context) =>
  followPage(context, page),
);

test('docs/asking.md', (context) => followPage(context, 'docs/asking.md', { agents, cues: ANSWERS }));

test.for(['docs/blame.md', 'docs/continuing.md', 'docs/storage.md', 'docs/workflows.md'])('%s', (page, context) =>
  followPage(context, page, { agents, cues: CHORES, prepare: prepareShop }),
);

test('docs/agents.md', (context) =>
  followPage(context, 'docs/agents.md', {
    agents,
    async prepare(machine) {
      await prepareShop(machine);
      new ClaudeSession(join(machine.home, 'backup'), '5e02c7b9-old', { time: '2025-03-01' }).talk('Set up the shop.');
    },
  }));
