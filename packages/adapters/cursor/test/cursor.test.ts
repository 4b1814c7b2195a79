import cursor from '@confer/adapter-cursor';
import { conformanceTests } from '@confer/adapter-kit/testing';
import { test } from 'vitest';
import { writeFiles } from '../../../../test/scratch.js';

const files = {
  '.cursor/chats/0a1b/titled/meta.json': JSON.stringify({ title: 'Sidebar', updatedAtMs: 1772359200000 }),
  '.cursor/chats/0a1b/titled/store.db': 'opaque',
  '.cursor/chats/0a1b/bare/store.db': 'opaque',
};
const unreadable = 'cursor keeps its conversations in an undocumented format that Confer does not read';
const sessions = [
  { id: 'titled', facts: { title: 'Sidebar', updatedAt: '2026-03-01T10:00:00.000Z', unreadable }, messages: [] },
  { id: 'bare', facts: { title: undefined, unreadable }, messages: [] },
];

for (const { name, run } of conformanceTests(cursor, { home: (home) => writeFiles(home, files), sessions }))
  test(name, run);
