import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { addonTargets, stopSignals, vfsWithoutLocks, whenReleased, whyCannotSpawn } from '@confer/host';
import { expect, test } from 'vitest';
import { isWindows } from '../../../test/programs.js';

/** A change to a file that another program holds open for so many tries. */
function heldFor(tries) {
  let left = tries;
  return () => {
    if (left-- > 0) throw Object.assign(new Error('not permitted'), { code: 'EPERM' });
  };
}

test('only Windows waits for a file that is held open, and not for ever', () => {
  expect(() => whenReleased(heldFor(3), 'win32')).not.toThrow();
  expect(() => whenReleased(heldFor(Infinity), 'win32')).toThrow('another program has it open');
  for (const platform of ['linux', 'darwin']) expect(() => whenReleased(heldFor(1), platform)).toThrow('not permitted');
});

test('only Windows cannot spawn, and its one line names WSL', () => {
  expect(['linux', 'darwin', 'win32'].map(whyCannotSpawn)).toEqual([
    undefined,
    undefined,
    expect.stringMatching(/^.* WSL$/),
  ]);
});

test.for([
  ['linux', 'unix-none', ['linux-x64-gnu', 'linux-x64-musl']],
  ['darwin', 'unix-none', ['darwin-x64']],
  ['win32', 'win32-none', ['win32-x64-msvc']],
])('on %s, SQLite and its addon are asked for by their names there', ([platform, vfs, targets]) => {
  expect(vfsWithoutLocks(platform)).toBe(vfs);
  expect(addonTargets('x64', platform).slice(0, 2)).toEqual(targets);
});

test.for([
  ['linux', ['SIGINT', 'SIGQUIT'], ['SIGTERM', 'SIGHUP']],
  ['darwin', ['SIGINT', 'SIGQUIT'], ['SIGTERM', 'SIGHUP']],
  ['win32', ['SIGINT', 'SIGBREAK'], ['SIGHUP']],
])('on %s, only signals that it has are listened for', ([platform, keyboard, direct]) => {
  expect(stopSignals(platform)).toEqual({ keyboard, direct });
});

test.for(isWindows ? ['win32'] : ['linux', 'darwin', 'win32'])(
  'on %s, output is whole and Ctrl-C shows in the exit',
  (platform) => {
    const built = pathToFileURL(join(import.meta.dirname, '../dist/index.js'));
    const script = `const { endBySignal, writeOutput } = await import(${JSON.stringify(built)});
    writeOutput(1, 'é'.repeat(200_000), '${platform}');
    endBySignal('SIGINT', '${platform}');`;
    const { stdout, status, signal } = spawnSync(process.execPath, ['--input-type=module', '-e', script], { env: {} });
    expect([stdout.length, status ?? signal]).toEqual([400_000, platform === 'win32' ? 130 : 'SIGINT']);
  },
);
