import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import {
  agentEnvironment,
  directCommand,
  findProgram,
  launchOf,
  temporaryRoot,
  temporaryVariables,
} from '@confer/host';
import { browserCommand, canRunLine, clipboardCommand } from '@confer/host/desktop';
import cmdShim from 'cmd-shim';
import { expect, test } from 'vitest';
import { addScript, isWindows } from '../../../test/programs.js';
import { scratchFolder, writeFiles } from '../../../test/scratch.js';

const hostWith = (env) => ({ home: '/home/ana', env });

test.skipIf(isWindows).for(['linux', 'darwin'])('on %s, a program is an executable file on PATH', (platform) => {
  const [plain, bin] = [writeFiles(scratchFolder(), { claude: '' }), scratchFolder()];
  addScript(bin, 'claude', '');
  // WSL can pass PATHEXT on.
  const host = hostWith({ PATH: `.:${plain}:${bin}`, PATHEXT: '.EXE' });
  expect(findProgram({ programs: ['claude'] }, host, platform)).toBe(join(bin, 'claude'));
  expect(launchOf(['claude', ''], host, platform)).toEqual({ file: 'claude', args: [''] });
  expect([canRunLine("'claude' -R", host, platform), canRunLine('less', host, platform)]).toEqual([true, false]);
});

test('on Windows, it is a file with an ending that runs, on a Path of any spelling', () => {
  const bin = writeFiles(scratchFolder(), {
    claude: '',
    'claude.js': '',
    'claude.cmd': '',
    'pi.cmd': '',
    'pi.exe': '',
  });
  const find = (name, env) => findProgram({ programs: [name] }, hostWith(env), 'win32');
  expect(find('claude', { Path: `.;;"${bin}"`, PathExt: '.JS;.EXE;.CMD' })).toBe(join(bin, 'claude.cmd'));
  expect(find('pi', { path: bin })).toBe(join(bin, 'pi.exe'));
  expect(find('pi.cmd', { Path: bin })).toBe(join(bin, 'pi.cmd'));
  expect(find('codex', { Path: bin })).toBeUndefined();
  const canRun = (line) => canRunLine(line, hostWith({ Path: bin }), 'win32');
  expect([canRun('pi -R'), canRun(`"${join(bin, 'pi')}" -R`), canRun('less')]).toEqual([true, true, false]);
  expect(() => launchOf(['codex'], hostWith({ Path: bin }), 'win32')).toThrow('not installed');
});

test("the program behind one of npm's batch files is started directly", async () => {
  const bin = writeFiles(scratchFolder(), {
    'node_modules/a b/cli.js': '#!/usr/bin/env node\n',
    'node_modules/flagged.js': '#!/usr/bin/env -S node --no-warnings\n',
    'node_modules/native.exe': 'MZ',
    'node_modules/other.js': '#!/usr/bin/env bun\n',
  });
  const targets = { codex: 'a b/cli.js', gemini: 'flagged.js', claude: 'native.exe', omp: 'other.js' };
  const target = (name) => join(bin, 'node_modules', targets[name]);
  for (const name of Object.keys(targets)) await cmdShim(target(name), join(bin, name));
  const nodes = writeFiles(scratchFolder(), { 'node.exe': '' });
  const node = join(nodes, 'node.exe');
  const host = hostWith({ Path: `${bin};${nodes}` });

  const args = ['', '{"a": "100%"}', 'two\nlines'];
  expect(launchOf(['codex', ...args], host, 'win32')).toEqual({ file: node, args: [target('codex'), ...args] });
  expect(launchOf(['gemini'], host, 'win32')).toEqual({ file: node, args: ['--no-warnings', target('gemini')] });
  expect(launchOf(['claude', ...args], host, 'win32')).toEqual({ file: target('claude'), args });
  expect(directCommand(join(bin, 'omp.cmd'), host, 'win32')).toBeUndefined();
});

test('any other batch file gets its arguments quoted, or is refused', () => {
  const bin = writeFiles(scratchFolder(), { 'code.cmd': '@"%~dp0Code.exe" %*\r\n' });
  const launch = (...args) => launchOf(['code', ...args], hostWith({ Path: bin, SystemRoot: 'D:' }), 'win32');
  const { file, args, windowsVerbatimArguments } = launch('', 'a" & b', '%OS%', 'C:\\');
  expect([file, windowsVerbatimArguments]).toEqual([join('D:', 'System32', 'cmd.exe'), true]);
  expect(args.at(-1)).toBe(`""${join(bin, 'code.cmd')}" "" "a"" & b" "%%cd:~,%OS%%cd:~,%" "C:\\\\""`);
  for (const word of ['a\nb', 'x'.repeat(8000)]) expect(() => launch(word)).toThrow('is a batch file');
});

test('cmd.exe passes them on as they were', ({ skip }) => {
  skip(!isWindows || process.env.WINEPREFIX !== undefined, "needs Windows' own cmd.exe");
  const bin = scratchFolder();
  addScript(bin, 'print', 'console.log(JSON.stringify(process.argv.slice(2)));');
  const words = ['', 'a" & b', '{"a": "b c"}', '%OS% 100%', '!OS! ^', 'C:\\a b\\', 'é€'];
  const { file, args, ...how } = launchOf([join(bin, 'print.cmd'), ...words], hostWith(process.env));
  expect(JSON.parse(execFileSync(file, args, { ...how, env: {}, encoding: 'utf8' }))).toEqual(words);
});

test("an agent gets the user's home and variables, without Confer's secrets", () => {
  const host = hostWith({ Path: 'bin', CONFER_TOKEN: 'secret', confer_url: 'address', OUTER: '1' });
  const agents = [{ kind: 'outer', integrate: { markerVariables: ['OUTER'] } }];
  for (const platform of ['linux', 'darwin'])
    expect(agentEnvironment(agents, host, platform)).toEqual({ HOME: '/home/ana', Path: 'bin', confer_url: 'address' });
  expect(agentEnvironment(agents, host, 'win32')).toEqual({ USERPROFILE: '/home/ana', PATH: 'bin' });
});

test('temporary files go where the platform says', () => {
  expect(temporaryRoot(hostWith({ TMPDIR: '/a', TEMP: '/b' }), 'darwin')).toBe('/a');
  expect(temporaryRoot(hostWith({ Temp: 'C:\\b' }), 'win32')).toBe('C:\\b');
  expect(temporaryVariables('/a', 'linux')).toEqual({ TMPDIR: '/a' });
  expect(temporaryVariables('C:\\b', 'win32')).toMatchObject({ TEMP: 'C:\\b', TMP: 'C:\\b' });
});

test("the browser and the clipboard are each platform's own", () => {
  const opener = (platform, env = {}) => browserCommand('http://127.0.0.1/', hostWith(env), platform)[0];
  expect(['linux', 'darwin', 'win32'].map((platform) => opener(platform))).toEqual([
    'xdg-open',
    'open',
    expect.stringMatching(/rundll32\.exe$/),
  ]);
  expect(opener('win32', { BROWSER: 'firefox' })).toBe('firefox');
  expect(clipboardCommand('é', hostWith({}), 'win32').input).toEqual(Buffer.from([0xe9, 0]));
  expect(clipboardCommand('é', hostWith({}), 'linux')).toBeUndefined();
});
