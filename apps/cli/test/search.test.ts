import { expect, test } from 'vitest';
import { newCli } from './cli.js';

function withSessions() {
  const cli = newCli();
  cli
    .session('2feead2c-1')
    .talk('a token bucket', 'token bucket it is', 'no', 'token, bucket', 'bucket token', 'x', 'y')
    .named('Rate limits');
  cli.session('77777777-2').talk('run it').tool('Bash', { command: 'git push --force-with-lease' }, 'ECONNRESET');
  return cli;
}

test('prints hits in the documented layout', async () => {
  expect(
    (await withSessions().run('vsearch', 'token', 'bucket')).stdout,
  ).toBe(`=== 1 of 1 matching sessions for "token bucket" (live) ===

[1] Rate limits (2feead2c) · claude · transcript · 4 matches
      [msg 0] a token bucket
      [msg 1] token bucket it is
      [msg 3] token, bucket
      ... 1 more snippet, see --json or: vsearch token bucket --session 2feead2c --page 1
    full transcript: vrefer 2feead2c
    around msg 3: vrefer 2feead2c --range 1:6

`);
});

test('labels the closest sessions, says how they differ, and leaves them out with --exact', async () => {
  const { run } = withSessions();
  const { stdout } = await run('vsearch', 'which buckett did we pick?');
  expect(stdout).toMatch(
    /^no matches with every word in one message\n\n=== 1 closest session for .*: leads, not exact/,
  );
  expect(stdout).toContain('4 partial matches\n    has "bucket" for "buckett" · lacks: pick\n');
  expect((await run('vsearch', 'which buckett did we pick?', '--exact')).stdout).toMatch(/^no matches\n\(searched/);
});

test('the printed commands page through all matches of a session', async () => {
  const cli = newCli();
  cli.session('33333333-3').talk(...Array.from({ length: 65 }, (_, at) => `tea number ${at}`));
  const seen = [];
  let next = /--json or: (.*)/.exec((await cli.run('vsearch', 'tea')).stdout)[1];
  while (next) {
    const { stdout } = await cli.shell(next);
    seen.push(...[...stdout.matchAll(/msg \d+\] tea number (\d+)/g)].map(([, number]) => Number(number)));
    next = /--json or: (.*)/.exec(stdout)?.[1];
  }
  expect(seen).toEqual([...Array(65).keys()]);
});

test('the suggested read is short, and holds the match', async () => {
  const cli = newCli();
  const long = 'words and more '.repeat(9000);
  cli.session('44444444-4').talk(long, 'the zebra is here', 'fine', long, `giraffe ${long}`);
  cli.session('55555555-5').talk('an error again').add('assistant', 'that error').tool('Bash', {}, `TS2339 ${long}`);
  for (const words of [['zebra'], ['giraffe'], ['--tools', 'error', 'TS2339']]) {
    const { stdout } = await cli.shell(/around msg \d+: (.*)/.exec((await cli.run('vsearch', ...words)).stdout)[1]);
    expect(stdout).toContain(words.at(-1));
    expect(stdout.length).toBeLessThan(20_000);
  }
});

test('with no hits it names the flag that would search more, and the commands lead to the text', async () => {
  const { shell } = withSessions();
  await shell('confer session archive 77777777');
  let { stdout } = await shell('vsearch -- --force-with-lease');
  expect(stdout).toMatch(/^no matches\n\(searched 1 session\)/);
  for (const lead of [/archived session: (.*)\)/, /tool input and output: (.*)\)/, /around msg 1: (.*)/])
    ({ stdout } = await shell(lead.exec(stdout)[1]));
  expect(stdout).toContain('command: git push --force-with-lease');
});

test('gives the documented JSON fields, and the last scope flag wins', async () => {
  expect(
    await withSessions().json('vsearch', 'it', '--archived', '--all', '--session', 'rate', '--role', 'Assistant'),
  ).toMatchObject({
    query: 'it',
    scope: 'all',
    target: 'rate',
    resolvedSessionId: '2feead2c-1',
    totalSessions: 1,
    recordingOnlySessions: 0,
    pendingSessions: 0,
    hits: [
      {
        name: 'Rate limits',
        kind: 'claude',
        archived: false,
        source: 'transcript',
        matchCount: 1,
        matches: [{ messageIndex: 1, matched: ['it'] }],
      },
    ],
  });
});

test('rename, storage and forget work from the command line', async () => {
  const { run, json } = withSessions();
  await run('confer', 'session', 'rename', '77777777', 'Push', 'trouble');
  expect((await json('vsearch', 'trouble')).hits).toMatchObject([{ name: 'Push trouble', nameMatched: true }]);
  expect((await run('confer', 'storage')).stdout).toMatch(/\n2 +9 +\d+ B +2 +0 +\/work\/shop\n/);
  expect((await run('confer', 'session', 'forget', 'trouble', '--yes')).stdout).toMatch(/^forgot 1 session/);
  expect((await json('vrefer', '--list')).sessions).toHaveLength(1);
});

test('a first search of many sessions, which two threads share, indexes each once and under its own id', async () => {
  const cli = newCli();
  const ids = Array.from({ length: 300 }, (_, at) => `session-${at}`);
  for (const [at, id] of ids.entries()) cli.session(id).talk(...Array(1 + (at % 40)).fill(`teapot of ${id}.`));

  const { hits } = await cli.json('vsearch', 'teapot', '--limit', '300');
  const found = hits.map(({ sessionId, matchCount, matches }) => [sessionId, [matchCount, matches[0].snippet]]);
  const expected = ids.map((id, at) => [id, [1 + (at % 40), `teapot of ${id}.`]]);
  expect(Object.fromEntries(found)).toEqual(Object.fromEntries(expected));
  expect(await cli.json('confer', 'sync')).toMatchObject({ sessions: 300, updated: 0 });
});
