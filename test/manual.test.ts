import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { newCli } from '../apps/cli/test/cli.js';
import { scratchFolder, writeFiles } from './scratch.js';
import { CHECKOUT, publicPackages } from './workspace.js';

const pages = [
  'README.md',
  'CONTRIBUTING.md',
  ...readdirSync(join(CHECKOUT, 'docs')).map((name) => `docs/${name}`),
  ...publicPackages.map(({ folder }) => `${folder}/README.md`),
]
  .filter((name) => name.endsWith('.md'))
  .map((name) => ({ name, text: readFileSync(join(CHECKOUT, name), 'utf8') }));
const samplesOf = (text, language) =>
  [...text.matchAll(new RegExp(`^\`\`\`${language}\\n(.*?)^\`\`\``, 'gms'))].map(([, code]) => code);

test("the manual's TypeScript compiles against the built packages", async () => {
  const samples = pages.flatMap(({ name, text }) =>
    samplesOf(text, 'ts').map((code, at) => [`src/${name.replace(/\W/g, '-')}-${at}.ts`, code]),
  );
  expect(samples.length).toBeGreaterThan(3);
  const settings = {
    'package.json': '{"type": "module"}',
    'tsconfig.json': JSON.stringify({ extends: join(CHECKOUT, 'tsconfig.base.json') }),
  };
  const folder = writeFiles(scratchFolder(), { ...settings, ...Object.fromEntries(samples) });
  mkdirSync(join(folder, 'node_modules/@confer'), { recursive: true });
  for (const { name, folder: own } of publicPackages)
    symlinkSync(join(CHECKOUT, own), join(folder, 'node_modules', name));
  symlinkSync(join(CHECKOUT, 'node_modules/@types'), join(folder, 'node_modules/@types'));
  const { stdout } = await execa(join(CHECKOUT, 'node_modules/.bin/tsc'), ['--noEmit'], { cwd: folder, reject: false });
  expect(stdout).toBe('');
});

test("the manual's links lead somewhere, and its flow runs", async () => {
  const links = pages.flatMap(({ name, text }) =>
    [...text.matchAll(/\]\((?!https?:)([^)#]+)/g)].map(([, target]) => join(CHECKOUT, dirname(name), target)),
  );
  expect(links.filter((path) => !existsSync(path))).toEqual([]);
  const cli = newCli();
  writeFiles(cli.home, {
    'quote.yaml': samplesOf(pages.find(({ name }) => name.includes('flow-definitions')).text, 'yaml')[0],
  });
  expect((await cli.json('confer', 'flow', 'run', 'quote.yaml', '--demo')).passed).toBe(true);
});

test.each([
  ['resolve', '2feead2c-6 by name-substring'],
  ['search', 'Use a token bucket.'],
  ['flow', 'IN_PROGRESS Wait for on_select'],
])('the %s example runs', async (name, output) => {
  const cli = newCli();
  cli.session('some-session').talk('How?', 'Use a token bucket.');
  expect((await cli.run('node', join(CHECKOUT, `examples/embedding/dist/${name}.js`))).stdout).toContain(output);
});
