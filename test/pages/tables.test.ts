// What the manual says outside its console blocks, where the product can be asked the same.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { connectMcp } from '../../apps/cli/test/mcp-client.js';
import { builtInAdapters } from '../../packages/core/src/index.js';
import { CHECKOUT } from '../workspace.js';
import { newMachine } from './machine.js';
import { prepareShop } from './shop.js';

const read = (name) => readFileSync(join(CHECKOUT, 'docs', name), 'utf8');

/** The cells of each row of the table that starts with these words. */
function rowsOf(page, start) {
  const [table] = page.slice(page.indexOf(start)).split('\n\n');
  const [, , ...rows] = table.split('\n');
  return rows.map((row) => row.split('|').slice(1, -1)).map((cells) => cells.map((cell) => cell.trim()));
}

test('docs/agents.md says what each agent can do', () => {
  const shown = rowsOf(read('agents.md'), '| Agent | [Usage]').map(([kind, , ...able]) => [
    kind,
    able.slice(0, 3).map((cell) => cell === 'yes'),
  ]);
  const actual = builtInAdapters.map(({ kind, answer, run, integrate }) => [
    kind,
    [answer, run, integrate?.skillsFolder ?? integrate?.mcpConfig].map(Boolean),
  ]);
  expect(Object.fromEntries(shown)).toEqual(Object.fromEntries(actual));
});

test('docs/mcp.md lists every tool, and its example gives what it shows', async () => {
  const page = read('mcp.md');
  const machine = newMachine({ agents: [], cues: {} });
  await prepareShop(machine);
  const { tools, call } = await connectMcp(machine);
  const listed = rowsOf(page, '| Set | Tools').flatMap(([, names]) => names.match(/\w+/g));
  expect(listed.sort()).toEqual(tools.map(({ name }) => name).sort());

  const [request, result] = [...page.matchAll(/^```json\n(.*?)^```/gms)].map(([, json]) => JSON.parse(json));
  expect(await call(request.name, request.arguments)).toMatchObject(result);
});
