import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { writeFiles } from '../../../test/scratch.js';
import { newWorld } from './world.js';

const settingOf = async (confer, key) => (await confer.getSettings({ key })).settings[0].value;

test('sets, reads and unsets, saving only what was set', async () => {
  const { home, confer, conferHome } = newWorld();
  await confer.setSetting({ key: 'roots.claude', words: ['backup', '~/old'] });
  await confer.setSetting({ key: 'exclude', words: ['["/a"]'] });
  expect([await settingOf(confer, 'roots.claude'), await settingOf(confer, 'keep')]).toEqual([
    [join(home, 'backup'), '~/old'],
    true,
  ]);
  await confer.setSetting({ key: 'roots.claude', words: [] });
  expect(JSON.parse(readFileSync(join(conferHome, 'config.json'), 'utf8'))).toEqual({ exclude: ['/a'] });
});

test.each([
  ['keep', ['perhaps'], /keep: .*boolean/],
  ['Keep', ['true'], /no setting "Keep"/],
  ['__proto__.x', ['1'], /no setting/],
])('refuses %s = %s', async (key, words, message) => {
  await expect(newWorld().confer.setSetting({ key, words })).rejects.toThrow(message);
});

test.each([
  ['a byte order mark and CRLF', '\ufeff{\r\n\r\n"keep": false\r\n}\r\n', false],
  ['UTF-16', Buffer.from('\ufeff{"keep": false}', 'utf16le'), false],
  ['nothing in it', '\n', true],
])('reads a file with %s', async (_, content, keep) => {
  const { confer, conferHome } = newWorld();
  writeFiles(conferHome, { 'config.json': content });
  expect(await settingOf(confer, 'keep')).toBe(keep);
});

test.each([
  ['{\n"keep": false,\n}', /not valid JSON at line 3/],
  [Buffer.from('{"exclude": ["/work/café"]}', 'latin1'), /not UTF-8/],
  ['{"Keep": false}', /Unrecognized key: "Keep"/],
  ['{"exclude": ["client"]}', /exclude\.0: must be an absolute path/],
])('names fault %#, in doctor too', async (content, message) => {
  const { confer, conferHome } = newWorld();
  writeFiles(conferHome, { 'config.json': content });
  await expect(confer.listSessions()).rejects.toMatchObject({
    code: 'invalid_config',
    message: expect.stringMatching(message),
  });
  expect((await confer.doctor()).problems).toEqual([expect.stringMatching(message)]);
});

test('a key that is no setting can be taken out of the file', async () => {
  const { confer, conferHome } = newWorld();
  writeFiles(conferHome, { 'config.json': '{"Keep": true, "keep": false}' });
  await confer.setSetting({ key: 'Keep', words: [] });
  expect(await settingOf(confer, 'keep')).toBe(false);
});

test.each(['Claude', 'cluade'])('says that roots.%s names no agent, in doctor too', async (kind) => {
  const { confer, conferHome } = newWorld();
  writeFiles(conferHome, { 'config.json': JSON.stringify({ roots: { [kind]: ['/backup'] } }) });
  const expected = [expect.stringMatching(`roots.${kind} is not used, as the agents are claude, codex`)];
  expect([(await confer.listSessions()).warnings, (await confer.doctor()).problems]).toEqual([expected, expected]);
});
