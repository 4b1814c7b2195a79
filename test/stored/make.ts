// Adds the next folder beside this file: `npm run snapshots:stored`, after a build.
import { cpSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, onTestFinished, test, vi } from 'vitest';
import { startServer } from '../../apps/cli/test/server.js';
import { newTeam, PLAIN } from '../../apps/cli/test/team.js';
import { createConfer } from '../../packages/core/src/index.js';
import { writeBuild } from '../ondc-build.js';
import { startSeller } from '../ondc-seller.js';
import { startParticipant } from '../participant.js';
import { startPostgres } from '../postgres.js';
import { postgresPrograms } from '../postgres-cluster.mjs';
import { filesBelow, scratchFolder } from '../scratch.js';
import { formats, readingOf } from './formats.js';

// A send records its host's name.
vi.mock('node:os', async (original) => ({ ...(await original()), hostname: () => 'desk' }));

const postgres = startPostgres();
const TASKS = {
  tasks: [
    { name: 'first', prompt: 'one' },
    { name: 'second', prompt: 'two', dependsOn: ['first'] },
  ],
};
const SCRIPT = {
  ...PLAIN,
  'the reviewed task': "vflow dispatch --text 'the draft'",
  'the draft': "vtell --report --text 'the attempt'",
  'the attempt': "vflow dispatch --text 'the changes'",
  'the changes': "echo done > work.txt; vtell --report --text 'the better one'",
  'the better one': "vflow accept --text 'the pass'",
  'the pass': "vflow finish --text 'the summary'",
  'the assignment': "vflow block --text 'stuck'",
  stuck: '',
  'the split task': `vflow propose --text '${JSON.stringify(TASKS)}'`,
};

test('makes a stored format', async (context) => {
  const folder = join(import.meta.dirname, `format-${formats.length + 1}`);
  const team = newTeam(SCRIPT);
  const env = { CONFER_DATABASE_URL: await postgres.newDatabase(context) };
  const [local, shared] = [open(team.home, {}), open(join(team.scratch, 'server'), env)];

  const own = [...(await keepSessions(team, env)), ...(await runWorkflows(team))];
  const [inHome, inPostgres] = [await share(team, {}, local), await share(undefined, env, shared)];
  const now = new Date().toISOString();
  const recorded = {
    madeIn: team.home,
    now,
    home: { token: inHome.token, readings: await record(local, [...own, ...inHome.calls]) },
    postgres: { token: inPostgres.token, readings: await record(shared, inPostgres.calls) },
  };

  // Last, since every later command would ask that server.
  const server = await startServer(undefined, { env });
  await run(team, `confer login ${server.url} --token ${inPostgres.token}`);

  mkdirSync(folder);
  writeFileSync(join(folder, 'recorded.json'), `${JSON.stringify(recorded)}\n`);
  writeFileSync(join(folder, 'postgres.sql'), await dumpOf(env.CONFER_DATABASE_URL));
  cpSync(team.conferHome, join(folder, 'home'), { recursive: true });
  for (const path of filesBelow(folder).filter((file) => /\/(leases|bin)\/|\.(lock|log)$/.test(file))) rmSync(path);
});

function open(home, env) {
  const confer = createConfer({ home, env });
  onTestFinished(() => confer.close());
  return confer;
}

async function record(confer, calls) {
  const readings = [];
  for (const [operation, input, caller] of calls) {
    const call = { operation, input, caller };
    readings.push({ ...call, output: await readingOf(confer, call) });
  }
  return readings;
}

async function run(machine, line) {
  const { exitCode, stderr } = await machine.shell(line);
  expect(exitCode, stderr).toBe(0);
}

/** Sessions whose originals are gone, with every kind of mark, and the settings, the set-up and a shared project. */
async function keepSessions(team, env) {
  const sessions = [
    team
      .session('kept-session')
      .talk('Why a token bucket?')
      .tool('Edit', { file_path: 'cart.ts' }, 'ok')
      .reply('For bursts. 購物 😀', { input: 1200, output: 300 }),
    team.session('kept-helper', { parent: 'kept-session' }).talk('Look at the cart.', 'It is fine.'),
    team.session('archived-session').talk('An old bucket', 'Yes.'),
    team.session('forgotten-session').talk('A private matter', 'Yes.'),
  ];
  const { url, newToken } = await startServer(undefined, { env });
  const { token } = await newToken('dev', '--write');
  await run(
    team,
    `set -e; confer config set machine desk; confer config set exclude /work/client; confer config set ask.agent codex
    confer sync; confer session rename kept-session Rate limits; confer session archive archived-session
    confer session forget forgotten-session --yes; confer setup --yes --agent codex
    vtell kept-session 'a note for later'
    CONFER_URL=${url} CONFER_TOKEN=${token} confer push --project /work/shop`,
  );
  for (const session of sessions) session.delete();
  return [
    ...['machine', 'exclude', 'ask.agent'].map((key) => ['getSettings', { key }]),
    ['listSessions', { subagents: true }],
    ...sessions.slice(0, 3).map(({ id }) => ['readSession', { session: id }]),
    ['searchSessions', { query: 'bucket', scope: 'all' }],
    ['searchSessions', { file: 'cart.ts', changed: true }],
    ['usage', { session: 'kept-session' }],
  ];
}

/** One that was reviewed in a worktree and completed, one that is blocked, and one that awaits confirmation. */
async function runWorkflows(team) {
  await team.makeRepository();
  await team.shell(
    "vspawn --plan-execute --review --worktree --allow 'npm test' --check true --wait 'the reviewed task'",
  );
  await team.shell("vspawn --plan-execute --wait 'the task'");
  const { workflowId } = await team.json("vspawn --plan-execute --split-tasks 'the split task'");
  await team.shell(`vflow wait ${workflowId}`);
  const runs = (await team.json('vflow list')).workflows.map(({ run }) => run);
  expect(runs.map(({ state }) => state)).toEqual(['awaiting_confirmation', 'blocked', 'completed']);
  return runs.flatMap(({ id: workflow, plannerId }) => [
    ['workflowStatus', { workflow }],
    ['workflowLog', { workflow }],
    ['describeSelf', { session: plannerId }],
  ]);
}

/** What a server holds: tokens, pushed sessions and flows. */
async function share(cli, env, confer) {
  const server = await startServer(cli, { env });
  const machine = await server.newMachine('laptop', 'dev', '--write');
  machine
    .session('pushed-session', { cwd: '/work/blog' })
    .named('Feeds')
    .talk('Add an Atom feed.', 'The feed is added.');
  expect((await machine.json('confer', 'push', '--project', '/work/blog')).pushed).toHaveLength(1);
  await confer.revokeToken({ token: (await server.newToken('ci', '--project', 'example.com/shop')).id });
  await server.stop('SIGTERM');
  const calls = [
    ['listTokens', {}],
    ['listSessions', { subagents: true }, 'operator'],
    ['readSession', { session: 'pushed-session' }, 'operator'],
    ['searchSessions', { query: 'feeds' }, 'operator'],
    ...(await runPublishedFlows(confer)),
    ...(await runFlows(confer)),
  ];
  return { token: machine.variables.CONFER_TOKEN, calls };
}

/** A published flow with scripts and warnings, and one that ended after a failed check and a stray call. */
async function runPublishedFlows(confer) {
  const folder = writeBuild(scratchFolder());
  const options = { folder, scripts: true, listen: '0', bap_id: 'buyer.test', city: 'std:080' };
  function spoil(payload) {
    payload.context.domain = 'other';
    return ['not a payload'];
  }
  const seller = await startSeller({ spoil: { on_select: spoil } });
  const suites = [
    await confer.runFlowSuite({ ...options, flows: ['Scripted'], demo: true }),
    await confer.runFlowSuite({ ...options, flows: ['Order'], against: seller.url }),
  ];
  return suites.flatMap(({ flows: [{ run }] }) => [
    ['flowStatus', { session_id: run.session_id, flow_id: run.flow_id, peek: true, exchanges: true }],
    ['describeFlowConfig', { session_id: run.session_id, flow_id: run.flow_id }],
  ]);
}

/** A run that passed, and one with a resend, a refusal and an abandoned attempt. */
async function runFlows(confer) {
  const passed = await confer.runFlow({ flow: 'retail_order', demo: true, listen: '0' });
  const participant = await startParticipant('retail_order', 'BPP', { isSilent: true });
  const { session } = await confer.createFlowSession({ ...participant.session, auto_advance: false });
  const troubled = { session_id: session.session_id, flow_id: 'retail_order' };
  participant.callbackUrl = session.callback_url;
  participant.once.search = 'drop';
  await confer.startFlow(troubled);
  await expect(confer.proceedFlow(troubled)).rejects.toThrow('no answer');
  const { transaction_id } = await confer.proceedFlow(troubled);
  await participant.post('on_init', participant.payload('on_init', transaction_id));
  await confer.restartFlow({ ...troubled, reason: 'out of order' });
  await confer.close();
  const { session_id, sequence } = passed;
  return [
    ['listFlowRuns', {}],
    ['flowStatus', { session_id, flow_id: 'retail_order', peek: true }],
    ['flowPayload', { session_id, payload_id: sequence[0].payload_ids[0], peek: true }],
    ['flowStatus', { session_id: troubled.session_id, transaction_id, peek: true }],
    ['flowEvents', { session_id: troubled.session_id }],
  ];
}

/** Plain statements that any client can run, without the dump's comments and psql's own commands. */
async function dumpOf(url) {
  const options = { extendEnv: false, env: { PATH: '/usr/bin:/bin' } };
  const { stdout } = await execa(join(postgresPrograms, 'pg_dump'), ['--no-owner', '--inserts', url], options);
  return stdout.replace(/^(--|\\(un)?restrict|SET transaction_timeout|COMMENT ON).*\n?|^\n/gm, '');
}
