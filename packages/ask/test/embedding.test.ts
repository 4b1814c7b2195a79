import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { askSession } from '@confer/ask';
import { configSchema } from '@confer/protocol';
import { openSqliteStore } from '@confer/store';
import { expect, onTestFinished, test } from 'vitest';
import { ClaudeSession } from '../../../test/claude-history.js';
import { scratchFolder, writeFiles } from '../../../test/scratch.js';
import claude from '../../adapters/claude/src/index.js';

test('answers with a context of public parts alone, and shows the agent a turn in the order in which it happened', async () => {
  const home = writeFiles(scratchFolder(), { 'bin/claude': '#!/bin/sh\nexec /bin/cat' });
  chmodSync(join(home, 'bin/claude'), 0o755);
  const history = new ClaudeSession(home, 'aaaaaaaa-1').talk('Fix it', 'I will test.');
  history.tool('Bash', { command: 'npm test' }, 'passed').add('assistant', 'It works.');
  const conferHome = join(home, 'confer');
  const store = openSqliteStore(conferHome);
  onTestFinished(() => store.close());
  const host = { home, env: { PATH: join(home, 'bin'), TMPDIR: home } };
  const context = {
    host,
    cwd: home,
    conferHome,
    now: () => new Date(),
    config: configSchema.parse({}),
    adapters: [claude],
    store,
  };

  const { answer } = await askSession(context, { session: 'aaaaaaaa-1', question: 'Why?', tools: true });
  expect(answer).toContain(
    'I will test.\n[call Bash]\ncommand: npm test\n[result Bash]\npassed\n[assistant]\nIt works.',
  );
});
