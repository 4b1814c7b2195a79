import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { followNext, startParticipant } from '../../../test/participant.js';
import { newCli } from '../../cli/test/cli.js';
import { connectMcp, connectMcpOverHttp, sdks } from '../../cli/test/mcp-client.js';
import { startServer } from '../../cli/test/server.js';
import { newTeam, PLAIN } from '../../cli/test/team.js';

const ID = '11111111-1111-4111-8111-111111111111';

const transports = {
  stdio: (cli, sdk) => connectMcp(cli, { sdk }),
  HTTP: async (cli, sdk) => connectMcpOverHttp(await startServer(cli), { sdk }),
};

describe.each(Object.keys(transports))('over %s', (transport) => {
  test.each(sdks)("every tool's error reaches the %s client with its code", async (sdk) => {
    const cli = newCli();
    for (const id of [ID, ID.replace(/1$/, '2')]) cli.session(id).talk('Hello.', 'Hi.');
    const { call, tools } = await transports[transport](cli, sdk);
    expect(tools.length).toBeGreaterThan(15);
    for (const { name } of tools)
      await expect(call(name, { noSuchField: 1 }), name).rejects.toMatchObject({ code: 'validation_error' });
    await expect(call('flow_get_status', { session_id: 'x', flow_id: 'y' })).rejects.toMatchObject({
      code: 'not_found',
      hint: 'create one with session_create',
    });
    await expect(call('sessions_read', { session: ID.slice(0, 8) })).rejects.toMatchObject({
      code: 'ambiguous',
      candidates: { length: 2 },
    });
  });

  test("every tool's result passes the 1.x client's check of its output schema", async () => {
    const team = newTeam({ ...PLAIN, 'the assignment': "vflow block --text 'stuck'", stuck: '' });
    await team.run('confer', 'config', 'set', 'flows.listen', '0');
    const written = team.session(ID);
    for (let turn = 0; turn < 60; turn++) written.talk(`bucket ${'word '.repeat(300)}`, 'Yes.');
    const mcp = await transports[transport](team, '1.x');
    const called = new Set();
    function call(name, input) {
      called.add(name);
      return mcp.call(name, input);
    }

    await useSessionTools(call);
    await useFlowTools(call);
    if (transport === 'stdio') await useLocalTools(call, team);
    expect([...called].sort()).toEqual(mcp.tools.map(({ name }) => name).sort());
  });
});

async function useSessionTools(call) {
  await call('sessions_list');
  await call('sessions_search', { query: 'bucket' });
  await call('sessions_read', { session: ID, tools: true });
  expect((await call('sessions_read', { session: ID, maxTokens: 1_000_000 })).clipped).toBeTruthy();
  await call('sessions_usage', { by: 'session' });
  await call('sessions_self', { session: ID });
}

async function useFlowTools(call) {
  const participant = await startParticipant('retail_order', 'BPP');
  await call('catalog_list_builds');
  const { session } = await call('session_create', { ...participant.session, auto_advance: false });
  const { session_id } = session;
  participant.callbackUrl = session.callback_url;
  const run = { session_id, flow_id: 'retail_order' };
  await call('session_get', { session_id });
  await call('catalog_list_flows', { session_id });
  await call('catalog_describe_flow', run);
  await call('catalog_load_flow_config', run);
  const { transaction_id, sequence } = await followNext(call, run);
  await call('flow_await', { ...run, timeout_ms: 0 });
  await call('flow_await', { session_id, timeout_ms: 0 });
  await call('record_get_events', { session_id });
  await call('record_get_data', { session_id, transaction_id });
  const { payload } = await call('record_get_payload', { session_id, payload_id: sequence[2].payload_ids[0] });
  await call('payload_validate', { session_id, payload: { ...payload, message: {} } });
  await call('flow_restart', run);
}

async function useLocalTools(call, team) {
  await call('sessions_ask', { session: ID, question: 'Why?' });
  await call('sessions_ask_history', { question: 'Which bucket?' });
  writeFileSync(join(team.cwd, 'cart.ts'), 'export const vatRate = 0.19;\n');
  await call('sessions_blame', { target: 'cart.ts:1', cwd: team.cwd });
  const { workflowId: workflow } = await call('workflow_spawn', { task: 'the task', cwd: team.cwd, workflow: {} });
  expect((await call('workflow_wait', { workflow })).run.state).toBe('blocked');
  team.rewrite({ 'the assignment': PLAIN['the assignment'], 'go on': PLAIN['the assignment'] });
  await call('workflow_resume', { workflow, text: 'go on' });
  expect((await call('workflow_wait', { workflow })).run.state).toBe('completed');
  for (const name of ['workflow_status', 'workflow_log', 'workflow_read_report']) await call(name, { workflow });
  await call('workflow_list');
  await call('workflow_activity');
  const second = await call('workflow_spawn', { task: 'This needs no move', cwd: team.cwd, workflow: {} });
  await call('workflow_act', { workflow: second.workflowId, action: 'stop' });
  await call('workflow_tell', { session: ID, text: 'Hello.' });
  await call('workflow_inbox', { as: ID });
  await call('receiver_start');
  await call('receiver_stop');
}
