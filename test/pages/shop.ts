// What the manual's pages take for granted where the demo will not do: a repository, and the sessions behind it.
import { join } from 'node:path';
import { expect } from 'vitest';
import { writeFiles } from '../scratch.js';

const CART = `export function total(items) {
  const net = items.reduce((sum, item) => sum + item.price, 0);
  return Math.round(net * 100) / 100;
}
`;
const COMMIT = "git commit -qam 'Round the cart total once'";

export async function prepareShop(machine) {
  const cwd = join(machine.home, 'shop');
  writeFiles(cwd, { 'README.md': 'A shop that sells books.\n', 'cart.js': '' });
  await runInShop(machine, 'git init -qb main && git add . && git commit -qm Start');
  writeFiles(cwd, { 'cart.js': CART });
  await runInShop(machine, COMMIT);

  const anHourAgo = new Date(Date.now() - 3_600_000).toISOString();
  machine
    .session('7f3c2a10-5b1e-4d27-9c80-3a6e1f04b9d2', { cwd, time: anHourAgo })
    .add('user', 'The total is off by a cent.')
    .tool('Write', { file_path: 'cart.js', content: CART }, 'Written.')
    .tool('Bash', { command: COMMIT }, '')
    .add('assistant', 'Each price was rounded by itself. Now the total is rounded once.')
    .named('Cart rounding');
  machine
    .session('a91d44e7-08c3-4f6a-b215-7de90c53f8a1', { cwd: join(machine.home, 'client') })
    .add('user', 'Why does the deploy fail?')
    .tool('Bash', { command: 'cat .env' }, 'DATABASE_URL=postgres://app:correct-horse-42@db/app')
    .add('assistant', 'It still names the old database.')
    .named('Failing deploy');
}

async function runInShop(machine, line) {
  const { exitCode, stderr } = await machine.shell(line, { cwd: join(machine.home, 'shop') });
  expect(exitCode, stderr).toBe(0);
}
