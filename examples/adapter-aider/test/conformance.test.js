import { createHash } from 'node:crypto';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { conformanceTests } from '@confer/adapter-kit/testing';
import adapter from '../dist/index.js';

const marked = (mark, ...lines) => lines.map((line) => `${mark} ${line}  `).join('\n');
const history = `
# aider chat started at 2026-03-01 10:00:00

${marked('>', 'Aider v0.86.1', 'Main model: gpt-4o with diff edit format')}

${marked('####', '/add café.py')}
${marked('>', 'Added café.py to the chat')}

${marked('####', 'Round the total.', 'Keep the name.')}

#### The change
> Rounded to cents.

${marked('>', 'Tokens: 2.3k sent, 120 received. Cost: $0.0070 message, $0.0070 session.', 'Applied edit to café.py')}

# aider chat started at 2026-03-01 11:00:00

${marked('>', 'Aider v0.86.1')}

# aider chat started at 2026-03-02 09:00:00

${marked('####', '/ask Why cents?')}

Prices have no smaller unit.
`;

function home(folder) {
  mkdirSync(join(folder, 'work/shop'), { recursive: true });
  writeFileSync(join(folder, 'work/shop/.aider.chat.history.md'), history);
}

const idOf = (text) => createHash('sha256').update(text).digest('hex').slice(0, 16);
const sessions = [
  {
    id: idOf('shop 2026-03-01 10:00:00'),
    facts: { firstPrompt: 'Round the total.\nKeep the name.' },
    messages: [
      { role: 'user', text: 'Round the total.\nKeep the name.' },
      { role: 'assistant', text: '#### The change\n> Rounded to cents.', tools: ['edit'] },
    ],
    details: ['Added café.py to the chat'],
    paths: ['café.py'],
    calls: [{ model: 'gpt-4o', input: 2300, output: 120, cost: 0.007 }],
  },
  {
    id: idOf('shop 2026-03-02 09:00:00'),
    messages: [
      { role: 'user', text: '/ask Why cents?' },
      { role: 'assistant', text: 'Prices have no smaller unit.' },
    ],
  },
];

// As the setting `roots.aider` does.
const withRoot = { ...adapter, read: { ...adapter.read, roots: (host) => [join(host.home, 'work')] } };
for (const { name, run } of conformanceTests(withRoot, { home, sessions })) test(name, run);
