import { execFileSync } from 'node:child_process';
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { SECRET } from '../../../test/claude-history.js';
import { pathWith, systemProgram } from '../../../test/programs.js';
import { idsOf, newWorld } from '../../core/test/world.js';

const NET = 'const net = items.reduce((sum, item) => sum + item.price, 0);';
const GROSS = 'return Math.round(net * (1 + vatRate));';
const CART = `export function total(items) {\n  ${NET}\n  ${GROSS}\n}\n`;
const SUBJECT = 'Round the cart total once';

function newRepository() {
  const world = newWorld();
  const cwd = join(world.home, 'shop');
  mkdirSync(cwd);
  const env = { HOME: world.home, PATH: pathWith('git') };
  const git = (args, date = '2026-03-01T11:00:00Z') =>
    execFileSync(systemProgram('git'), ['-c', 'user.name=A', '-c', 'user.email=a@example.com', ...args], {
      cwd,
      encoding: 'utf8',
      env: { ...env, GIT_AUTHOR_DATE: date, GIT_COMMITTER_DATE: date },
    });
  function write(name, text) {
    mkdirSync(dirname(join(cwd, name)), { recursive: true });
    writeFileSync(join(cwd, name), text);
  }
  function commit(message, files, date) {
    for (const [name, text] of Object.entries(files)) write(name, text);
    git(['add', '-A']);
    return git(['commit', '-m', message], date);
  }
  git(['init', '-q', '-b', 'main']);
  commit('Start', { 'README.md': 'A shop\n' }, '2026-02-01T10:00:00Z');
  const confer = world.open({ cwd, env });
  return {
    ...world,
    cwd,
    git,
    write,
    commit,
    confer,
    session: (id, options) => world.session(id, { cwd, ...options }),
    blamed: async (target) => idsOf(await confer.blame({ target })),
  };
}

const writes = (session, content = CART, path = 'src/cart.ts') =>
  session.tool('Write', { file_path: `${session.cwd}/${path}`, content }, 'done');

test('names the maker of a commit first, and the writer of its lines first for the lines', async () => {
  const { session, commit, confer, blamed } = newRepository();
  writes(session('writer').talk('hello', 'hi', `the total is off by a cent; key ${SECRET}`));
  const printed = commit(SUBJECT, { 'src/cart.ts': CART });
  session('committer').talk('commit it').tool('Bash', { command: 'git commit -F /tmp/message' }, printed);

  expect(await blamed('HEAD')).toEqual(['committer', 'writer']);
  const [writer, committer] = (await confer.blame({ target: 'src/cart.ts:2-3' })).sessions;
  expect(writer).toMatchObject({
    sessionId: 'writer',
    evidence: [{ type: 'lines', subject: SUBJECT, lines: 2, ofLines: 2, messageIndex: 3 }],
    prompt: { messageIndex: 2, text: 'the total is off by a cent; key [redacted]' },
    command: 'vrefer writer --range 2:4 --max-tokens 4000',
  });
  expect(committer.evidence).toMatchObject([{ type: 'commit', messageIndex: 1 }]);
  for (const target of [
    'src/cart.ts',
    './src/cart.ts:4',
    'src/cart.ts#L2-L3',
    'src/cart.ts:2:17',
    'src/cart.ts:2-99',
  ]) {
    expect((await blamed(target))[0], target).toBe('writer');
  }
});

test('names nobody who only read, quoted, removed or failed to write the lines, or came later', async () => {
  const { session, commit, blamed, cwd } = newRepository();
  const file_path = `${cwd}/src/cart.ts`;
  session('reader')
    .talk(`look at ${CART}`)
    .tool('Read', { file_path }, CART)
    .tool('Bash', { command: 'git log' }, SUBJECT);
  session('quoter')
    .talk('go')
    .tool('Edit', { file_path, old_string: CART, new_string: `// Totals\n${CART}` }, 'ok');
  session('remover').talk('go').tool('Edit', { file_path, old_string: CART, new_string: '' }, 'ok');
  session('delegator')
    .talk('go')
    .tool('Task', { prompt: `review cart.ts ->\n${CART}` }, 'fine');
  session('same-file').talk('go').tool('Write', { file_path, content: 'export const somethingElse = 42;' }, 'ok');
  session('refused')
    .talk('go')
    .add('assistant', [{ type: 'tool_use', id: 'call', name: 'Write', input: { file_path, content: CART } }])
    .add('user', [{ type: 'tool_result', tool_use_id: 'call', content: 'denied', is_error: true }]);
  session('same-subject').talk('go').tool('Bash', { command: 'git commit -m "Fix it"' }, '[main 1234567] Fix it');
  writes(session('later', { time: '2026-03-02T10:00:00Z' }).talk('go'));
  commit('Fix it', { 'src/cart.ts': CART });
  expect([await blamed('HEAD'), await blamed('src/cart.ts:2')]).toEqual([[], []]);
});

test('survives a removed worktree, a formatter, a squash, a rebase and a rename', async () => {
  const { session, commit, git, blamed, home } = newRepository();
  const worktree = { cwd: join(home, 'gone-worktree'), time: '2026-02-10T10:00:00Z' };
  const patch = `*** Begin Patch\n*** Add File: src/cart.ts\n+${NET}\n+${GROSS}\n*** End Patch`;
  session('patcher', worktree).talk('go').tool('apply_patch', { input: patch }, 'ok');
  session('committer', worktree)
    .talk('go')
    .tool('Bash', { command: `git commit -qm "${SUBJECT}"` }, '');
  commit(`Checkout fixes (#12)\n\n* ${SUBJECT}\n\n* Tidy`, {
    'src/cart.ts': CART.replaceAll('  ', '\t').replace('1 + v', '1+v'),
  });
  git(['commit', '--amend', '--no-edit', '-q'], '2026-03-05T10:00:00Z');
  expect(await blamed('HEAD')).toEqual(['committer', 'patcher']);
  git(['mv', 'src/cart.ts', 'src/basket.ts']);
  commit('Rename', {}, '2026-03-06T10:00:00Z');
  expect([await blamed('HEAD'), await blamed('src/basket.ts:3')]).toEqual([[], ['patcher', 'committer']]);
});

test('finds lines that are not committed, also in a new file and written by a shell command', async () => {
  const { session, write, confer, blamed } = newRepository();
  const time = new Date(Date.now() - 3_600_000).toISOString();
  session('shell', { time })
    .talk('go')
    .tool('Bash', { command: `cat > 'my cart.ts' <<'EOF'\n${CART}EOF` }, '');
  write('my cart.ts', `\ufeff${CART.replaceAll('\n', '\r\n')}`);
  const { sessions } = await confer.blame({ target: 'my cart.ts:2' });
  expect(sessions).toMatchObject([{ sessionId: 'shell', evidence: [{ type: 'lines', commit: null }] }]);
  writes(session('readme', { time }).talk('go'), 'A shop\nIt sells books and maps to everyone.\n', 'README.md');
  write('README.md', 'A shop\nIt sells books and maps to everyone.\n');
  expect(await blamed('README.md:2')).toEqual(['readme']);
});

test('says when the session that might have done it is only a kept copy', async () => {
  const { session, commit, confer } = newRepository();
  const writer = writes(session('writer').talk('go'));
  commit(SUBJECT, { 'src/cart.ts': CART });
  await confer.sync();
  writer.delete();
  expect(await confer.blame({ target: 'HEAD' })).toMatchObject({
    sessions: [],
    warnings: [expect.stringContaining('1 session')],
  });
});

test('a bad target gets its cause', async () => {
  const { confer, open, cwd } = newRepository();
  const failure = (target, using = confer) => using.blame({ target }).catch(({ message }) => message);
  expect(await failure('nothing.ts:3')).toContain('is not a file, nor a commit');
  expect(await failure('--output=x')).toContain('is not a file, nor a commit');
  expect(await failure('README.md:9')).toContain('has only 1 line');
  expect(await failure('README.md:3-1')).toContain('is not a range of lines');
  expect(await failure('.')).toContain('is a directory');
  expect(await failure('HEAD', open({ cwd }))).toContain('needs git');
  rmSync(join(cwd, '.git'), { recursive: true });
  expect(await failure('HEAD')).toContain('finds no repository');
});
