// Speed itself is measured in bench/. These count the work that it depends on, which is the same on every machine.
import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { writeDatabase } from '../../../test/agent-files.js';
import { writeFiles } from '../../../test/scratch.js';
import { newCli } from './cli.js';

const FILLER = 'Some ordinary words about the cart. '.repeat(3000);

async function workOf(cli, ...line) {
  const file = join(cli.scratch, 'work.json');
  const env = { NODE_OPTIONS: `--require "${join(import.meta.dirname, 'count-work.cjs')}"`, WORK_FILE: file };
  expect(await cli.start(line, { env })).toMatchObject({ exitCode: 0 });
  return JSON.parse(readFileSync(file, 'utf8'));
}

/** A lived-in home also has settings, an excluded project and an archived session. */
async function warmHome(isLivedIn) {
  const cli = newCli();
  const small = cli.session('aaaaaaaa-1').talk('Why a token bucket?', 'It allows bursts.');
  cli.session('bbbbbbbb-1').talk('The cart', FILLER);
  cli.session('cccccccc-1', { cwd: '/work/client', time: '2026-01-01T10:00:00Z' }).talk('Their cart', FILLER);
  if (isLivedIn) {
    await cli.run('confer', 'config', 'set', 'exclude', '/work/client');
    await cli.run('confer', 'session', 'archive', 'bbbbbbbb');
  }
  await cli.run('confer', 'sync');
  return { cli, small };
}

// Raise a limit only for code that the command needs. `vflow` and `vself` check their input, and so load zod.
const COMMANDS = [
  { line: ['confer', '--version'], modules: 14, kilobytes: 190 },
  { line: ['vrefer', '--list', '--limit', '2'], modules: 22, kilobytes: 200 },
  { line: ['vrefer', 'aaaaaaaa-1'], modules: 22, kilobytes: 200 },
  { line: ['vsearch', 'bucket', '--project', '/work/shop'], modules: 30, kilobytes: 290 },
  { line: ['vflow', 'list'], modules: 55, kilobytes: 680, loadsZod: true },
  { line: ['vself', 'aaaaaaaa-1'], modules: 60, kilobytes: 700, loadsZod: true },
];

test.for(['plain', 'lived-in'])('in a %s home, warm commands load little, and read no other session', async (kind) => {
  const { cli, small } = await warmHome(kind === 'lived-in');
  for (const { line, modules, kilobytes, loadsZod } of COMMANDS) {
    const work = await workOf(cli, ...line);
    const name = line.join(' ');
    expect.soft(work.modules, name).toBeLessThanOrEqual(modules);
    expect.soft(work.codeBytes, name).toBeLessThanOrEqual(kilobytes * 1000);
    if (!loadsZod) expect.soft(work.loadsZod, name).toBe(false);
    const allowedBytes = 5 * statSync(small.path).size;
    expect.soft(work.transcriptBytes, name).toBeLessThanOrEqual(allowedBytes);
  }
});

test('a first search reads every transcript, and one after an append only about what was added', async () => {
  const cli = newCli();
  const session = cli.session('aaaaaaaa-1').talk(...Array(300).fill(FILLER));
  const first = await workOf(cli, 'vsearch', 'cart');
  expect(first.loadsZod).toBe(true);
  expect(first.transcriptBytes).toBeGreaterThanOrEqual(statSync(session.path).size);
  session.talk('One more thing', 'Done too.');
  expect((await workOf(cli, 'vsearch', 'cart')).transcriptBytes).toBeLessThan(statSync(session.path).size / 5);
});

test('a warm list opens no agent’s database that has not changed, and loads no schema for any agent', async () => {
  const cli = newCli();
  const parent = '.omp/agent/sessions/shop/2026-03-01T10-00-00_parent';
  writeFiles(cli.home, {
    [`${parent}/Helper.jsonl`]: [{ type: 'session', id: 'omp-helper' }],
    '.cursor/projects/shop/agent-transcripts/exported/exported.jsonl': [{ role: 'user', message: { content: 'Hi.' } }],
  });
  writeDatabase(join(cli.home, '.config/Cursor/User/globalStorage/state.vscdb'), {
    cursorDiskKV: [{ key: 'composerData:editor', value: { conversation: [{ type: 1, text: 'Hi.' }] } }],
  });
  const goose = join(cli.home, '.local/share/goose/sessions/sessions.db');
  const gooseSession = (id) => ({
    sessions: [{ id }],
    messages: [{ id: 1, session_id: id, role: 'user', content_json: [] }],
  });
  writeDatabase(goose, gooseSession('first'));
  const total = async () => (await cli.json('vrefer', '--list', '--subagents')).total;

  expect(await total()).toBe(4);
  expect((await workOf(cli, 'vrefer', '--list')).loadsZod).toBe(false);
  writeDatabase(goose, gooseSession('second'));
  expect(await total()).toBe(5);
});
