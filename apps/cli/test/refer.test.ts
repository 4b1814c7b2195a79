import { chmodSync, existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { writeFiles } from '../../../test/scratch.js';
import { newCli } from './cli.js';

const ID = '2feead2c-0000-4000-8000-000000000001';

function withSession() {
  const cli = newCli();
  const written = cli
    .session(ID)
    .talk('one', 'two', 'please add a test')
    .tool('Bash', { command: 'npm test' }, 'ok\n1 passed');
  written.add('assistant', 'Added.').add('user', 'thanks').named('Rate limits');
  return { ...cli, written };
}

test('prints a window in the documented layout, with the way to the rest', async () => {
  const { stdout } = await withSession().run('vrefer', 'rate', '--range=2:4', '--tools');
  expect(stdout).toBe(`=== Session: Rate limits (2feead2c) · claude · 5 messages · showing #2-#3 ===

[#2 user 03-01 10:00]
please add a test

[#3 assistant 03-01 10:00] (Bash)
  [call Bash]
    command: npm test
  [result Bash]
    ok
    1 passed
Added.

(earlier messages: vrefer 2feead2c --range 0:2 --tools)
(later messages: vrefer 2feead2c --range 4:5 --tools)

`);
});

test('the footers of a token budget lead through every message once', async () => {
  const { shell } = withSession();
  const seen = [];
  for (let command = 'vrefer rate --max-tokens 35'; command; ) {
    const { stdout } = await shell(command);
    seen.unshift(...[...stdout.matchAll(/^\[#(\d)/gm)].map(([, index]) => index));
    command = /earlier messages: (.*)\)/.exec(stdout)?.[1];
    expect(stdout.includes('left out to fit')).toBe(command !== undefined);
  }
  expect(seen).toEqual(['0', '1', '2', '3', '4']);
});

test('lists the newest 50 as text and all as JSON', async () => {
  const { session, run, json } = withSession();
  for (let at = 0; at < 52; at++)
    session(`old-${String(at).padStart(4, '0')}`, { time: '2026-01-01T00:00:00Z' }).talk('old');
  session('helper', { parent: ID }).talk('help');
  const { stdout } = await run('vrefer', '--list');
  expect(stdout).toMatch(/^2feead2c {2}live {6}claude {6}Rate limits {2}\/work\/shop\n/);
  expect(stdout.split('\n').slice(50, 53)).toEqual([
    '',
    '(3 more sessions: vrefer --list --limit 53)',
    '(1 sub-agent session hidden: vrefer --list --subagents)',
  ]);
  expect((await json('confer', 'refer', '--list')).sessions).toHaveLength(53);
});

test('an ambiguity exits 2 with candidates, on stderr and as JSON', async () => {
  const { session, run } = withSession();
  session('2feead2c-1111', { cwd: '/work/blog', time: '2026-04-01T08:00:00Z' }).talk('Rate limits again');
  const { exitCode, stdout, stderr } = await run('vrefer', '2feead2c', '--json');
  expect(exitCode).toBe(2);
  expect(stderr).toContain(
    'vrefer: ambiguous session reference: 2feead2c\n  2feead2c-1  Rate limits again  (claude · /work/blog · 2026-04-01 08:00 UTC)',
  );
  expect(JSON.parse(stdout).error).toMatchObject({
    code: 'ambiguous',
    candidates: [{ kind: 'claude' }, { sessionId: ID }],
  });
});

test.each([
  [['vrefer'], 2, /the session is missing/],
  [['vrefer', 'rate', 'limits'], 2, /put quotes/],
  [['vrefer', 'rate', '--last', '0'], 2, /--last takes a whole number/],
  [['vrefer', 'rate', '--last', '--json'], 2, /--last needs a value/],
  [['vrefer', 'rate', '--range', '1-2'], 2, /--range takes A:B/],
  [['vrefer', 'rate', '--tool'], 2, /did you mean --tools/],
  [['vrefer', 'rate', '--here'], 2, /--here goes with --list/],
  [['vrefer', '--list', '--since', 'soon'], 2, /not a date or an age/],
  [['vrefer', 'rate limts'], 1, /did you mean:\n {2}2feead2c/],
  [['vrefer', 'Sidebar'], 1, /nothing to read.*cursor/],
  [['vsearch'], 2, /nothing to search for/],
  [['vsearch', '--force'], 2, /goes after --/],
  [['confer', 'lsit'], 2, /no command "lsit"/],
  [['confer', 'config', 'show'], 2, /config list, config get/],
  [['confer', 'session', 'forget', 'rate'], 2, /--yes/],
])('%j exits %i and says why', async (line, code, message) => {
  const { home, run } = withSession();
  writeFiles(home, { '.cursor/chats/a/b/meta.json': '{"title":"Sidebar"}' });
  const { exitCode, stderr } = await run(...line);
  expect([exitCode, stderr]).toEqual([code, expect.stringMatching(message)]);
  expect(stderr).not.toMatch(/\n\s+at /);
});

test('no control character of a transcript reaches the terminal, and JSON escapes them', async () => {
  const { session, run, json } = newCli();
  const hostile = 'a\x1b[2Jb\x1b]0;title\x07c\x9bd\x08e\u202ef\0g';
  session('s', { cwd: `/x${hostile}` })
    .talk(hostile)
    .tool(hostile, { hostile }, hostile)
    .named(hostile);
  const lines = [
    ['vrefer', 's', '--tools'],
    ['vrefer', 's', '--json'],
    ['vrefer', '--list'],
    ['vsearch', 'g'],
    ['confer', 'export', 's'],
    ['confer', 'resume', 's'],
  ];
  for (const line of lines) expect((await run(...line)).stdout).toMatch(/^[^\0-\x08\x0b-\x1f\x7f-\x9f\u202e]+$/);
  expect((await run('vrefer', 's')).stdout).toContain('\nabcdefg\n');
  expect((await json('vrefer', 's', '--no-mask')).messages[0].text).toBe(hostile);
  // Masking removes the terminal's own codes, which can split a secret.
  expect((await json('vrefer', 's')).messages[0].text).toBe('abc\u009bd\be\u202ef\u0000g');
});

test('a closed pipe ends quietly', async () => {
  const { session, shell } = newCli();
  session('s').talk('line\n'.repeat(200_000));
  expect(await shell('{ vrefer s; echo "exit $?" >&2; } | { read -r line; }')).toMatchObject({ stderr: 'exit 0\n' });
});

test('an unreadable folder or file is reported and hides no other session', async () => {
  const { session, run } = withSession();
  const [folder, file] = [dirname(session('a', { cwd: '/locked' }).talk('x').path), session('b').talk('x').path];
  for (const path of [folder, file]) chmodSync(path, 0);
  const [list, read] = [await run('vrefer', '--list'), await run('vrefer', 'b')];
  chmodSync(folder, 0o700);
  expect(list).toMatchObject({ exitCode: 0, stdout: expect.stringContaining('Rate limits') });
  for (const path of [folder, file]) expect(list.stderr).toContain(`cannot read ${path}`);
  expect([read.exitCode, read.stderr]).toEqual([1, expect.stringContaining('permission denied')]);
});

test('a line over the limit is skipped with a warning', async () => {
  const { written, run } = withSession();
  written.add('assistant', 'x'.repeat(70_000_000)).add('assistant', 'after');
  const { stdout, stderr } = await run('vrefer', ID, '--last', '1');
  expect([stdout.includes('[#5 assistant 03-01 10:00]\nafter'), stderr]).toEqual([
    true,
    'note: skipped 1 line longer than 64 MiB\n',
  ]);
});

test('doctor says where it looked, what it skipped and what is installed', async () => {
  const { written, bin, home, json } = withSession();
  written.raw('oops\n').raw({ type: 'novelty' });
  writeFileSync(join(bin, 'claude'), '', { mode: 0o755 });
  const [claude, codex] = (await json('confer', 'doctor')).agents;
  expect(claude).toMatchObject({
    program: join(bin, 'claude'),
    sessions: 1,
    skippedLines: 1,
    unknownRecordTypes: { novelty: 1 },
  });
  expect(codex).toMatchObject({ program: null, sessions: 0, roots: [{ path: join(home, '.codex'), exists: false }] });
});

test('export takes its format from the file, and never overwrites', async () => {
  const { home, run } = withSession();
  expect((await run('confer', 'export', 'rate', '-o', 'out.HTML')).exitCode).toBe(0);
  expect((await run('confer', 'export', 'rate', '--format', 'md', '-o', 'out.HTML')).exitCode).toBe(1);
  expect(readFileSync(join(home, 'out.HTML'), 'utf8')).toMatch(/^<!doctype html>[\s\S]*please add a test/);
});

test('the resume command works when pasted, whatever the directory is called', async () => {
  const { session, home, bin, shell } = newCli();
  const cwd = writeFiles(join(home, "it's $(here)"), { file: '' });
  session(ID, { cwd }).talk('hello');
  writeFileSync(join(bin, 'claude'), '#!/bin/sh\necho "$PWD $*"', { mode: 0o755 });
  expect((await shell('eval "$(confer resume hello)"')).stdout).toBe(`${cwd} --resume ${ID}\n`);
});

test('the demo stores nothing, and each command that it suggests works', async () => {
  const { home, shell } = newCli();
  const outputs = [await shell('vrefer --list --demo'), await shell('vsearch token bucket --demo --limit 1')];
  const suggested = outputs.flatMap(({ stdout }) =>
    [...stdout.matchAll(/: (v(?:refer|search) [^)\n]*)/g)].map(([, command]) => command),
  );
  expect(suggested).toHaveLength(4);
  for (const command of suggested)
    expect(await shell(command)).toMatchObject({ exitCode: 0, stderr: '', stdout: expect.stringMatching(/^===/) });
  expect([readdirSync(home), existsSync(join(import.meta.dirname, '../dist/demo/.local'))]).toEqual([[], false]);
});

test('doctor shows the agents that it found, and the others in one line', async () => {
  const cli = newCli();
  cli.session('claude-session').talk('Hello.');
  const { stdout } = await cli.run('confer', 'doctor');
  expect(stdout.match(/^\S+: \d+ sessions?/gm)).toEqual(['claude: 1 session']);
  expect(stdout).toMatch(/^not found: codex, .*, vscode-copilot /m);
});
