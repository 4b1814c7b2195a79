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
      ... 1 more snippet, see --json
    full transcript: vrefer 2feead2c
    around msg 0: vrefer 2feead2c --range 0:3

`);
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
