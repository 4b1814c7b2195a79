import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import { newCli } from '../../../apps/cli/test/cli.js';
import { SECRET } from '../../../test/claude-history.js';
import { isAlive } from '../../../test/programs.js';
import { writeFiles } from '../../../test/scratch.js';

const STAND_IN = readFileSync(join(import.meta.dirname, 'stand-in.cjs'), 'utf8');

/** `agents` maps each installed kind to its stand-in's behaviour. */
function withAgents(agents, settings = {}) {
  const cli = newCli();
  const written = cli
    .session('2feead2c-1')
    .talk(`drop it? see @notes.txt ${SECRET}`, 'The cache showed stale prices.', 'ok')
    .named('Cache');
  writeFiles(cli.conferHome, { 'config.json': JSON.stringify({ ask: settings }) });
  const env = { CALLS: join(cli.scratch, 'calls') };
  for (const [kind, behaviour] of Object.entries(agents)) {
    writeFileSync(join(cli.bin, kind), behaviour.script ?? `#!${process.execPath}\n${STAND_IN}`, { mode: 0o755 });
    env[`PLAY_${kind}`] = JSON.stringify(behaviour);
  }
  const log = () =>
    (existsSync(env.CALLS) ? readFileSync(env.CALLS, 'utf8').split('\n').slice(0, -1) : []).map((line) =>
      JSON.parse(line),
    );
  const calls = () => log().filter(({ kind }) => kind);
  return {
    cli,
    search: (...args) => cli.start(['vsearch', ...args], { env }),
    written,
    log,
    calls,
    ask: (args = [], more = {}) =>
      cli.start(['vrefer', 'Cache', '--ask', 'why did we drop the cache?', ...args], { env: { ...env, ...more } }),
    async expectNothingLeft() {
      await expect
        .poll(() =>
          calls()
            .flatMap(({ pids }) => pids)
            .filter(isAlive),
        )
        .toEqual([]);
      expect(readdirSync(cli.scratch).filter((name) => name.startsWith('confer-ask'))).toEqual([]);
    },
  };
}

test('sends the whole masked conversation on stdin, from an empty directory, and prints only the answer', async () => {
  const { ask, calls, expectNothingLeft } = withAgents({ claude: {} });
  const outer = { CLAUDECODE: '1', CLAUDE_CODE_SESSION_ID: 'outer', CONFER_TOKEN: 'private' };
  const { stdout, stderr } = await ask(['--last', '1', '--no-mask', '--model', 'sonnet', '--effort', 'low'], outer);
  expect([stdout, stderr]).toEqual([
    '[via claude · read 3 messages from Cache (2feead2c) · full transcript context]\n\nStale prices (msg 1).\n\n(cited messages: vrefer 2feead2c --range 1:2)\n',
    expect.stringMatching(/^note: --last is ignored by --ask.*\n$/),
  ]);
  const [{ prompt, args, env, files }] = calls();
  expect(prompt).toMatch(/\[msg 0 user\].*\ndrop it\? see @notes.txt \[redacted\]\n\n\[msg 1 assistant\]/);
  expect(args.join(' ')).toMatch(/--tools {2}--strict-mcp-config.*--model sonnet --effort low$/);
  expect([files, Object.keys(outer).filter((name) => name in env)]).toEqual([[], []]);
  await expectNothingLeft();
});

test('checks citations, and gives the documented JSON', async () => {
  const { ask } = withAgents({ pi: { stdout: 'See msgs 0-1, msg 1, 20 requests a second, and [msg 9].' } });
  const { stdout, stderr } = await ask(['--json']);
  expect(JSON.parse(stdout)).toMatchObject({
    total: 3,
    messages: [],
    question: 'why did we drop the cache?',
    summarizer: { kind: 'pi' },
    context: { mode: 'full', searchMatches: 0 },
    citations: [0, 1],
    invalidCitations: [9],
  });
  expect(stderr).toContain('does not have: 9');
});

test('--tools adds tool text, and a mention is defused for an agent that expands it', async () => {
  const { ask, calls, written } = withAgents({ omp: {} });
  written.tool('Bash', { command: 'make' }, 'built');
  await ask();
  await ask(['--tools']);
  expect(calls().map(({ prompt }) => [prompt.includes('[result Bash]\nbuilt'), prompt.includes('@notes')])).toEqual([
    [false, false],
    [true, false],
  ]);
});

describe('the answering agent', () => {
  test.each([
    ['is the first installed', [], {}, {}, 'claude'],
    ["is the caller's kind", [], {}, { OMPCODE: '1', CLAUDECODE: '1' }, 'omp'],
    ['is the setting before that', [], { agent: 'pi' }, { OMPCODE: '1' }, 'pi'],
    ['is --with before all', ['--with', 'omp'], { agent: 'pi' }, {}, 'omp'],
  ])('%s', async (_, args, settings, env, kind) => {
    const { ask, calls } = withAgents({ claude: {}, pi: {}, omp: {} }, settings);
    await ask(args, env);
    expect(calls().map((call) => call.kind)).toEqual([kind]);
  });

  test('passes the turn on when it cannot start, is signed out or is too old, and is never run twice', async () => {
    const { ask, calls } = withAgents({
      claude: { exit: 1, stdout: 'Not logged in · Please run /login' },
      codex: { exit: 2, stderr: "error: unexpected argument '--ignore-rules' found" },
      opencode: { script: '#!/nonexistent\n' },
      pi: {},
    });
    const { stdout, stderr } = await ask();
    expect(stdout).toMatch(/^\[via pi/);
    expect(stderr).toMatch(
      /claude is not signed in.*\n.*codex refused the flags.*\n.*opencode cannot start.*trying pi\n$/,
    );
    expect(calls().map(({ kind }) => kind)).toEqual(['claude', 'codex', 'pi']);
  });

  test('is shown, and not run, by --dry-run', async () => {
    const { ask, calls } = withAgents(
      { claude: {}, pi: {} },
      { summary: { enabled: true, agent: 'pi', model: 'small' } },
    );
    const { stdout } = await ask(['--dry-run']);
    expect(stdout).toMatch(
      /^mode: summary, in 1 piece\nestimated tokens: \d+ .*\nsummarizer: pi\n.*--model small\nagent: claude\n.*claude -p --safe-mode --tools ''/,
    );
    expect(calls()).toEqual([]);
  });
});

describe.each([
  ['nothing is installed', {}, {}, [], /no agent that can answer is installed/],
  ['asking is off', { claude: {} }, { enabled: false }, [], /ask\.enabled true/],
  ['--with names no agent', { claude: {} }, {}, ['--with', 'clod'], /"clod" is not an agent/],
  [
    '--with names one that is signed out',
    { claude: {}, pi: { exit: 1, stderr: 'No API key' } },
    {},
    ['--with', 'pi'],
    /pi is not signed in/,
  ],
  [
    'the run fails',
    { claude: { exit: 3, stderr: `overloaded ${SECRET}` }, pi: {} },
    {},
    [],
    /claude exited with 3: overloaded \[redacted\]/,
  ],
  ['the answer is empty', { claude: { stdout: ' \n' } }, {}, [], /claude gave no answer/],
  ['the output never ends', { claude: { flood: true } }, {}, [], /more than 4 MiB/],
  ['the run hangs', { claude: { hang: true } }, {}, ['--timeout', '1'], /within 1 s/],
  ['the transcript passes the limit', { claude: {} }, { maxTokens: 10 }, [], /ask\.maxTokens.*ask\.summary\.enabled/],
  [
    'the model finds it too long',
    { claude: { exit: 1, stdout: 'Prompt is too long' } },
    {},
    [],
    /too long.*ask\.summary\.enabled/,
  ],
  ['the summarizer is missing', { claude: {} }, { summary: { enabled: true, agent: 'pi' } }, [], /pi is not installed/],
  [
    'the summarizer fails',
    { claude: {}, pi: { exit: 1 } },
    { summary: { enabled: true, agent: 'pi' } },
    [],
    /pi exited with 1/,
  ],
])('when %s', (_, agents, settings, args, reason) => {
  test('it prints the window and the reason, or fails with --no-fallback', async () => {
    const { ask, expectNothingLeft } = withAgents(agents, settings);
    const [text, json, strict] = await Promise.all(
      [['--last', '1'], ['--json'], ['--no-fallback', '--json']].map((more) => ask([...args, ...more])),
    );
    expect(text).toMatchObject({
      exitCode: 0,
      stdout: expect.stringMatching(/^=== .*showing #2-#2/),
      stderr: expect.stringMatching(reason),
    });
    expect(JSON.parse(json.stdout)).toMatchObject({ askFailed: expect.stringMatching(reason), messages: [{}, {}, {}] });
    expect([strict.exitCode, JSON.parse(strict.stdout).error.code]).toEqual([1, 'ask_failed']);
    await expectNothingLeft();
  });
});

test('an ask cannot start another ask', async () => {
  const { ask, calls } = withAgents({ claude: {} });
  await ask();
  expect((await ask([], calls()[0].env.CONFER_ASKING ? { CONFER_ASKING: '1' } : {})).stderr).toContain(
    'cannot start another ask',
  );
  expect(calls()).toHaveLength(1);
});

test.each([
  ['--model', '--yolo'],
  ['--effort', 'a b'],
  ['--ask', ' '],
])('refuses %s %j', async (flag, value) => {
  expect((await withAgents({ claude: {} }).ask([`${flag}=${value}`])).exitCode).toBe(2);
});

test.each(['SIGINT', 'SIGTERM'])('%s ends the whole process group and removes the temporary files', async (signal) => {
  const { ask, calls, expectNothingLeft } = withAgents({ claude: { hang: true } });
  const running = ask();
  while (calls().length === 0) await setTimeout(10);
  running.kill(signal);
  expect(await running).toMatchObject({ signal, stdout: '' });
  await expectNothingLeft();
});

describe('summary mode', () => {
  const summary = { enabled: true, agent: 'pi', model: 'small', effort: 'low' };

  test('summarizes every piece with its own selection, a few at a time, and adds original excerpts', async () => {
    const { ask, calls, log, written } = withAgents({ claude: {}, pi: { delay: 600 } }, { summary });
    written.talk(
      ...Array.from({ length: 12 }, (_, at) => `start${at} ${'字'.repeat(at === 5 ? 30_000 : 9000)} end${at}`),
    );
    const { stdout } = await ask(['--with', 'claude', '--model', 'large']);
    expect(stdout).toMatch(
      /^\[via claude · read 14 messages .* context summarized by pi\/small \+ 2 search excerpts\]/,
    );

    const [summaries, final] = [calls().slice(0, -1), calls().at(-1)];
    expect(new Set(summaries.map(({ kind, args }) => `${kind} ${args.slice(-4).join(' ')}`))).toEqual(
      new Set(['pi --model small --thinking low']),
    );
    expect(
      summaries
        .map(({ prompt }) => prompt)
        .join('')
        .match(/字/g),
    ).toHaveLength(11 * 9000 + 30_000);
    expect(final.prompt).toContain('[msg 1]\nThe cache showed stale prices.');
    expect([final.args.at(-1), final.prompt.match(/gist of/g).length, final.prompt.includes('end11')]).toEqual([
      'large',
      summaries.length,
      false,
    ]);

    let running = 0;
    const most = Math.max(...log().map(({ ended }) => (running += ended ? -1 : 1)));
    expect([most > 1, most <= 4]).toEqual([true, true]);
  });

  test('all stages share one budget', async () => {
    const { ask, calls, expectNothingLeft } = withAgents({ claude: { delay: 3000 }, pi: { delay: 2500 } }, { summary });
    expect((await ask(['--timeout', '5'])).stderr).toContain('within 5 s');
    expect(calls().map(({ kind }) => kind)).toEqual(['pi', 'claude']);
    await expectNothingLeft();
  });
});

describe('vsearch --ask', () => {
  const QUESTION = ['why did we drop the cache?', '--ask'];

  test('answers from the passages of several sessions, and checks what is cited', async () => {
    const stdout = 'Stale prices (2feead2c msg 1), see msgs 2-3 of 77777777, [77777777 msg 8] and deadbeef1 msg 0.';
    const { cli, search, calls, expectNothingLeft } = withAgents({ claude: { stdout } });
    const filler = 'nothing of note';
    cli.session('77777777-2').talk(filler, filler, 'and the cache?', 'Redis goes', ...Array(6).fill(filler));
    cli.session('99999999-3').talk('unrelated');

    expect(JSON.parse((await search(...QUESTION, '--json')).stdout)).toMatchObject({
      answer: stdout,
      summarizer: { kind: 'claude' },
      sources: [{ ref: '2feead2c' }, { ref: '77777777', messageIndexes: [1, 2, 3] }],
      citations: [
        { sessionId: '2feead2c-1', messageIndex: 1 },
        { sessionId: '77777777-2', messageIndex: 2 },
        { sessionId: '77777777-2', messageIndex: 3 },
      ],
      invalidCitations: ['77777777 msg 8', 'deadbeef1 msg 0'],
    });
    const [{ prompt }] = calls();
    expect(prompt).toMatch(/\[session 2feead2c\] Cache.*\[redacted\].*\[session 77777777\].*Redis goes/s);
    expect(prompt).not.toContain('unrelated');
    const printed = (await search(...QUESTION)).stdout;
    expect(printed).toMatch(/^\[via claude · read 6 messages from 2 sessions/);
    expect(printed).toContain('(cited in Cache: vrefer 2feead2c --range 1:2)');
    await expectNothingLeft();
  });

  test('stays within its budget, and quotes the part of a long message that matches', async () => {
    const { cli, search, calls } = withAgents({ claude: {} });
    const padding = 'some other words '.repeat(3000);
    for (const id of ['a', 'b', 'c', 'd', 'e', 'f']) {
      cli.session(id).talk(padding, `${padding} we drop the cache for zebras ${padding}`, padding);
    }
    await search(...QUESTION, '--max-tokens', '2000');
    const [{ prompt }] = calls();
    expect(prompt).toContain('we drop the cache for zebras');
    expect(prompt.length).toBeLessThan(10_000);
  });

  test('a rate-limited agent passes the turn, unless it was named', async () => {
    const limited = { exit: 1, stdout: "You've hit your usage limit" };
    const { search } = withAgents({ claude: limited, pi: {} });
    const passed = await search(...QUESTION);
    expect([passed.stdout, passed.stderr]).toEqual([
      expect.stringMatching(/^\[via pi/),
      expect.stringMatching(/claude is at its rate or usage limit.*trying pi/),
    ]);
    const named = await search(...QUESTION, '--with', 'claude');
    expect([named.exitCode, named.stdout, named.stderr]).toEqual([
      0,
      expect.stringContaining('1 closest session'),
      expect.stringContaining('could not ask'),
    ]);
    expect((await search(...QUESTION, '--with', 'claude', '--no-fallback')).exitCode).toBe(1);
  });

  test('runs no agent for a dry run, for a question that nothing bears on, or for bad usage', async () => {
    const { search, calls } = withAgents({ claude: {} });
    expect((await search(...QUESTION, '--dry-run')).stdout).toContain('Cache (2feead2c): msg 0, 1, 2');
    expect((await search('who likes zebras?', '--ask')).stderr).toContain('no session says anything about it');
    for (const args of [['--ask'], ['cache', '--with', 'claude'], [...QUESTION, '--regex']]) {
      expect((await search(...args)).exitCode).toBe(2);
    }
    expect(calls()).toEqual([]);
  });
});
