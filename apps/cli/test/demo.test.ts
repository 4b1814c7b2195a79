import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { newCli } from './cli.js';
import { startServer } from './server.js';

const storedInDemo = () => existsSync(join(import.meta.dirname, '../dist/demo/.local'));

test("the demo's workflow can be read, also by an agent, and nothing is stored", async () => {
  const cli = newCli();
  const env = { CLAUDE_CODE_SESSION_ID: 'a-session-of-its-own' };
  const { run } = JSON.parse((await cli.start(['vflow', 'status', '--demo'], { env })).stdout);
  expect(run).toMatchObject({ state: 'completed', round: 2, check: { status: 'passed' } });
  expect((await cli.json('vflow', 'log', '--demo')).handoffs.map(({ action }) => action)).toContain('accept');
  expect([readdirSync(cli.home), storedInDemo()]).toEqual([[], false]);
});

test("the demo's workflow cannot be moved or merged", async () => {
  const refused = await newCli().run('vflow', 'merge', '--demo');
  expect(refused).toMatchObject({ exitCode: 2, stderr: expect.stringContaining('--demo goes with vflow list') });
});

test("the demo's page has its workflow", async () => {
  const server = await startServer(newCli(), { args: ['--demo'] });
  expect(await server.call('browseWorkflows')).toMatchObject({ workflows: [{ title: 'Round cart totals to cents' }] });
  expect(storedInDemo()).toBe(false);
});

test("an outline shows what a member was asked, without Confer's instructions to it", async () => {
  const { prompts } = await newCli().json('vrefer', '(executor)', '--outline', '--demo');
  expect(prompts.map(({ text }) => text)).toEqual([
    'Make total() in cart.js return whole cents. Leave check.js as it is.',
    'Three items at 0.333 now come to 0.99. Round the sum once, not each price.',
  ]);
});
