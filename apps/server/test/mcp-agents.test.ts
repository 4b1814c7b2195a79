// The tools that run agents: how long they take, what they leave behind, and what they may be given.
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { newCli } from '../../cli/test/cli.js';
import { connectMcp } from '../../cli/test/mcp-client.js';
import { eventually, isAlive, newTeam } from '../../cli/test/team.js';

const ASK = { session: '2feead2c-1', question: 'Why?' };

async function withHangingAgent() {
  const cli = newCli();
  cli.session(ASK.session).talk('Drop it?', 'Yes.');
  const standIn = readFileSync(join(import.meta.dirname, '../../../packages/ask/test/stand-in.cjs'), 'utf8');
  writeFileSync(join(cli.bin, 'claude'), `#!${process.execPath}\n${standIn}`, { mode: 0o755 });
  const env = { CALLS: join(cli.scratch, 'calls'), PLAY_claude: '{"hang": true}', TMPDIR: cli.scratch };
  const pids = () => JSON.parse(readFileSync(env.CALLS, 'utf8')).pids;
  return {
    cli,
    mcp: await connectMcp(cli, { env, sdk: '1.x' }),
    hasStarted: () => eventually(pids),
    expectNothingLeft: () =>
      eventually(() => {
        expect(pids().filter(isAlive)).toEqual([]);
        expect(readdirSync(cli.scratch).filter((name) => name.startsWith('confer-ask'))).toEqual([]);
      }),
  };
}

test('sessions_ask falls back at mcp.askTimeout, whatever it is given, and ends the agent', async () => {
  const { cli, mcp, expectNothingLeft } = await withHangingAgent();
  expect((await cli.run('confer', 'config', 'get', 'mcp.askTimeout')).stdout).toBe('50\n');
  await cli.run('confer', 'config', 'set', 'mcp.askTimeout', '3');
  const fallback = { askFailed: expect.stringMatching(/within 3 s.*mcp\.askTimeout/), messages: { length: 2 } };
  expect(await mcp.call('sessions_ask', ASK)).toMatchObject(fallback);
  await expectNothingLeft();
  expect(await mcp.call('sessions_ask', { ...ASK, timeout: 600 })).toMatchObject(fallback);
  expect((await mcp.call('sessions_ask', { ...ASK, timeout: 1 })).askFailed).toContain('within 1 s');
});

test.each([
  ['cancels', (_mcp, cancellation) => cancellation.abort()],
  ['closes', (mcp) => mcp.client.close()],
  ['terminates the server', (mcp) => mcp.kill('SIGTERM')],
])('sessions_ask leaves no agent and no file when the client %s', async (_how, stop) => {
  const { mcp, hasStarted, expectNothingLeft } = await withHangingAgent();
  const cancellation = new AbortController();
  const asking = mcp.call('sessions_ask', ASK, { signal: cancellation.signal }).catch(() => 'cut off');
  await hasStarted();
  await stop(mcp, cancellation);
  expect(await asking).toBe('cut off');
  await expectNothingLeft();
});

test('workflow_spawn answers in time while a slow setup command goes on', async () => {
  const team = newTeam({ 'the task': 'echo done' });
  await team.makeRepository();
  const { call } = await connectMcp(team);
  const gate = join(team.home, 'gate');
  const setup = `i=0; while [ $((i += 1)) -le 300 ]; do [ -e ${gate} ] && break; /bin/sleep 0.1; done`;
  const input = { task: 'the task', cwd: team.cwd, worktreeMode: 'shared', setup, timeout: 1 };
  const { notices, sessionId } = await call('workflow_spawn', input);
  expect(notices.at(-1)).toContain('still starting');
  expect(team.turns()).toEqual([]);
  writeFileSync(gate, '');
  expect((await team.turnWith('the task')).session).toBe(sessionId);
});

test('mcp.allowCommands refuses setup and allow at once, and only over MCP', async () => {
  const team = newTeam({ 'the task': 'echo done' });
  await team.makeRepository();
  const { call } = await connectMcp(team, { sdk: '1.x' });
  const marker = join(team.home, 'marker');
  const task = { task: 'the task', cwd: team.cwd };
  const { sessionId } = await call('workflow_spawn', { ...task, allow: ['npm test'] });
  expect((await team.turnWith('the task')).args.join(' ')).toContain('npm test');

  await team.run('confer', 'config', 'set', 'mcp.allowCommands', 'false');
  const refusals = [
    ['setup', 'workflow_spawn', { ...task, worktreeMode: 'shared', setup: `echo > ${marker}` }],
    ['allow', 'workflow_spawn', { ...task, allow: ['npm test'] }],
    ['allow', 'workflow_resume', { workflow: sessionId, allow: ['make'] }],
  ];
  for (const [field, name, input] of refusals) {
    await expect(call(name, input)).rejects.toMatchObject({
      code: 'forbidden',
      message: `${field} cannot be set through MCP, as mcp.allowCommands is false`,
    });
  }
  expect((await call('workflow_activity')).sessions).toHaveLength(1);
  expect(existsSync(marker)).toBe(false);

  expect((await call('workflow_spawn', { ...task, allow: [] })).kind).toBe('claude');
  expect((await team.shell("vspawn --wait --allow make 'the task'")).exitCode).toBe(0);

  writeFileSync(join(team.conferHome, 'config.json'), '{"mcp": {"allowCommands": false},}');
  await expect(call('workflow_resume', { workflow: sessionId, allow: ['make'] })).rejects.toMatchObject({
    code: 'invalid_config',
  });
});
