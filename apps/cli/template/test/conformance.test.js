import { join } from 'node:path';
import { test } from 'node:test';
import { conformanceTests } from '@confer/adapter-kit/testing';
import adapter from '../dist/index.js';

const sessions = [
  {
    id: 'first-session',
    facts: { cwd: '/work/shop' },
    messages: [
      { role: 'user', text: 'Why is the total wrong?' },
      { role: 'assistant', text: 'Each line is rounded by itself.', tools: ['read'] },
    ],
    details: ['Math.floor(price)'],
  },
];

for (const { name, run } of conformanceTests(adapter, { home: join(import.meta.dirname, 'home'), sessions }))
  test(name, run);
