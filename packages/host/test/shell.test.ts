import { execFileSync } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { shellLine, shellSteps } from '@confer/host';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { runPowerShell } from '../../../test/powershell.js';
import { isWindows } from '../../../test/programs.js';
import { scratchFolder, writeFiles } from '../../../test/scratch.js';

const TRICKY = [
  ...[
    '',
    'two words',
    "it's",
    'Bob’s',
    '"quoted"',
    '$(exit 1)',
    '`n',
    'a;b',
    'a,b',
    '@all',
    '#1',
    '~',
    '*',
    '{a}',
    'C:\\a b\\',
  ],
  ...[
    '--',
    '-a.b',
    '-a:b',
    '--resume=a.b',
    '--range',
    '3:5',
    '10',
    '00123456',
    '1234567d',
    '12e45678',
    '1kb',
    '0x10',
    '1.50',
  ],
];
const character = fc.constantFrom(...'-.:=+%019defklx/\\\'"‘$@,;&| é\n');
const random = fc.sample(fc.string({ unit: character, maxLength: 5 }), { seed: 20, numRuns: 1500 });
// PowerShell cannot pass on this one word, however it is quoted.
const WORDS = [...TRICKY, ...random].filter((word) => word !== '--%');

function printer() {
  const folder = writeFiles(scratchFolder(), { 'print.cjs': 'console.log(JSON.stringify(process.argv.slice(2)))' });
  return { folder, command: [process.execPath, join(folder, 'print.cjs')] };
}

test.for(['linux', 'darwin'])('for %s, sh splits a line back into its words', (platform, { skip }) => {
  skip(isWindows, 'needs sh');
  const line = shellLine([...printer().command, ...WORDS], platform);
  expect(JSON.parse(execFileSync('/bin/sh', ['-c', line], { env: {}, encoding: 'utf8' }))).toEqual(WORDS);
});

test("PowerShell does too, for a program and for a script that passes them on, as npm's do", async (context) => {
  const { folder, command } = printer();
  writeFiles(folder, { 'a shim.ps1': `${shellLine(command, 'win32')} $args` });
  // What a script passes on, PowerShell expands again where it runs on Linux or macOS.
  const passed = WORDS.filter((word) => !['~', '*'].includes(word));
  const lines = [
    [...command, ...WORDS],
    [join(folder, 'a shim.ps1'), ...passed],
  ].map((words) => shellLine(words, 'win32'));
  const printed = await runPowerShell(context, lines.join('\n'));
  expect(printed.split('\n').map((line) => JSON.parse(line))).toEqual([WORDS, passed]);
});

test('ordinary commands look the same everywhere', () => {
  const words = ['vrefer', '2feead2c', '--range', '3:5', '--last', '10'];
  for (const platform of ['linux', 'darwin', 'win32']) expect(shellLine(words, platform)).toBe(words.join(' '));
  expect(shellSteps('/my shop', [['claude'], ['pi']], 'darwin')).toBe("cd '/my shop' && claude && pi");
});

test('in PowerShell, steps run in their folder, and stop at the first that fails', async (context) => {
  const folder = join(scratchFolder(), "[it's] here");
  mkdirSync(folder);
  const node = (script) => [process.execPath, '-p', script];
  const lines = [
    shellSteps(join(folder, 'missing'), [node("'never'")], 'win32'),
    shellSteps(folder, [node('process.cwd()'), node('process.exit(1)'), node("'never'")], 'win32'),
  ];
  expect(await runPowerShell(context, `${lines.join('\n')}\nexit 0`)).toBe(folder);
});
