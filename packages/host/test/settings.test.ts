import { join } from 'node:path';
import { readConfig, saveSetting } from '@confer/host/settings';
import { configSchema } from '@confer/protocol';
import { expect, test } from 'vitest';
import { scratchFolder, writeFiles } from '../../../test/scratch.js';

test.for([
  {},
  { keep: false, machine: 'desk', roots: { claude: ['/backup'] } },
  { ask: { summary: { model: 'small' } }, spawn: { maxDepth: 1 }, mcp: {}, flows: { validation: 'off' } },
])('settings that were checked before come out as the schema gives them: %j', async (saved) => {
  const home = writeFiles(scratchFolder(), { 'config.json': JSON.stringify(saved) });
  const expected = configSchema.parse(saved);
  expect([await readConfig(home), await readConfig(home)]).toEqual([expected, expected]);
});

test('a change is checked again, however alike it looks', async () => {
  const home = writeFiles(scratchFolder(), { 'config.json': '{"keep":true}' });
  await readConfig(home);
  writeFiles(home, { 'config.json': '{"keep":1234}' });
  for (const _ of [1, 2]) await expect(readConfig(home)).rejects.toMatchObject({ code: 'invalid_config' });
});

test('directories are saved in the manner of any platform, and only a relative one is completed', async () => {
  const home = scratchFolder();
  const typed = ['~/client', '~\\client', '/work', 'C:\\work', '\\\\files\\team\\client'];
  saveSetting(home, [], 'exclude', [...typed, 'client'], home);
  expect((await readConfig(home)).exclude).toEqual([...typed, join(home, 'client')]);
});
