import { directoryOf } from '@confer/adapter-kit';
import { expect, test } from 'vitest';

test.for([
  ['file:///work/caf%C3%A9', '/work/café'],
  ['file:///work/100%', '/work/100%'],
  ['file://localhost/work/shop', '/work/shop'],
  ['file:///c%3A/Users/Ana/Shop', 'c:\\Users\\Ana\\Shop'],
  ['file://files/team/shop', '\\\\files\\team\\shop'],
  ['file://wsl%24/Ubuntu/home/ana', '\\\\wsl$\\Ubuntu\\home\\ana'],
  ['vscode-remote://ssh-remote%2Bbox/work/shop', '/work/shop'],
  ['C:\\Work', 'C:\\Work'],
  ['', undefined],
])('an editor’s %s is the directory %s', ([uri, expected]) => {
  expect(directoryOf(uri)).toBe(expected);
});
