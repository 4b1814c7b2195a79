import { expect, test } from 'vitest';
import { newCli } from '../../cli/test/cli.js';
import { connectMcp } from '../../cli/test/mcp-client.js';

const ID = '11111111-1111-4111-8111-111111111111';

test('serves the chosen tool sets, with honest annotations', async () => {
  const cli = newCli();
  const { tools } = await connectMcp(cli);
  const named = Object.fromEntries(tools.map((tool) => [tool.name, tool]));
  expect(tools.every(({ description, outputSchema }) => description && outputSchema)).toBe(true);
  expect(named.flow_get_status.annotations).toMatchObject({
    readOnlyHint: true,
    idempotentHint: true,
    openWorldHint: false,
  });
  expect(named.flow_proceed.annotations).toMatchObject({ readOnlyHint: false, openWorldHint: true });
  expect(named.workflow_spawn.annotations).toMatchObject({ readOnlyHint: false, destructiveHint: true });
  expect(named.sessions_ask.annotations).toMatchObject({ readOnlyHint: false, idempotentHint: false });
  expect(named.flow_await.annotations.idempotentHint).toBe(false);
  const { description, annotations, inputSchema } = named.workflow_spawn;
  for (const text of [description, annotations.title, inputSchema.properties.setup.description])
    expect(text).toContain('outside any sandbox');
  for (const tool of [named.workflow_spawn, named.workflow_resume]) {
    for (const text of [tool.description, tool.annotations.title, tool.inputSchema.properties.allow.description])
      expect(text).toMatch(/widen.* rights/i);
  }

  const some = await connectMcp(cli, { args: ['--tools', 'Sessions'] });
  expect(some.tools.map(({ name }) => name)).toEqual(
    ['list', 'search', 'read', 'blame', 'ask', 'ask_history', 'usage', 'self'].map((name) => `sessions_${name}`),
  );
  const wrong = await cli.run('confer', 'mcp', '--tools', 'flow');
  expect([wrong.exitCode, wrong.stderr]).toEqual([
    2,
    expect.stringContaining('the sets are sessions, workflows, flows'),
  ]);
  expect(await cli.run('confer', 'mcp')).toMatchObject({ exitCode: 0, stdout: '' });
});

test('finds and reads sessions, masked, and fails with the usual codes', async () => {
  const cli = newCli();
  cli.session(ID).talk(`Use the token bucket. Key: sk-ant-api03-${'a1'.repeat(20)}`, 'Done.');
  const { call } = await connectMcp(cli);
  const { hits } = await call('sessions_search', { query: 'bucket' });
  const [start, end] = hits[0].around.range;
  expect((await call('sessions_read', { session: hits[0].ref, start, end })).messages[0].text).toContain(
    'Key: [redacted]',
  );
  expect(await call('sessions_usage', { session: ID })).toMatchObject({ by: 'model', sessions: 1 });
  expect((await call('sessions_self', { as: ID })).session.kind).toBe('claude');
  expect((await call('sessions_ask', { session: ID, question: 'Why?' })).askFailed).toBeTruthy();
  expect(await call('sessions_ask_history', { question: 'Which bucket did we pick?' })).toMatchObject({
    askFailed: expect.stringContaining('no agent'),
    closest: expect.arrayContaining([expect.objectContaining({ sessionId: ID })]),
  });
  expect((await call('workflow_list')).workflows).toEqual([]);
  expect(await call('workflow_tell', { session: ID, text: 'Hello.' })).toMatchObject({ targetSessionId: ID });
  expect((await call('workflow_inbox', { as: ID })).messages).toMatchObject([{ text: 'Hello.' }]);

  await expect(call('sessions_read', { session: ID, mask: false })).rejects.toMatchObject({ code: 'validation_error' });
  await expect(call('sessions_read', { session: 7 })).rejects.toMatchObject({ code: 'validation_error' });
  await expect(call('sessions_read', { session: 'nothing' })).rejects.toMatchObject({ code: 'not_found' });
  await expect(call('flow_get_status', { session_id: 'x', flow_id: 'y' })).rejects.toMatchObject({ code: 'not_found' });
});

test('keeps results within a context, and says how to get the rest', async () => {
  const cli = newCli();
  for (let number = 10; number < 22; number++) {
    const session = cli.session(`${number}${ID.slice(2)}`);
    for (let turn = 0; turn < 60; turn++) session.talk(`bucket ${'word '.repeat(300)}`, 'Yes.');
  }
  const { call } = await connectMcp(cli);
  const results = [
    await call('sessions_read', { session: ID }),
    await call('sessions_read', { session: ID, maxTokens: 1_000_000 }),
    await call('sessions_search', { query: 'bucket', matchPage: 1 }),
  ];
  expect(Math.max(...results.map((result) => JSON.stringify(result).length))).toBeLessThanOrEqual(60_000);
  expect(results[0].omitted).toEqual([0, results[0].range[0]]);
  expect(results[1].clipped).toContain('start and end');
  expect(results[2]).toMatchObject({ hits: { length: 10 }, clipped: expect.stringContaining('Search one session') });

  const printed = (await cli.run('vsearch', 'bucket')).stdout;
  expect(JSON.stringify(await call('sessions_search', { query: 'bucket' })).length).toBeLessThan(2 * printed.length);
});
