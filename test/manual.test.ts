import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { newCli } from '../apps/cli/test/cli.js';
import { linkPackages, samplesOf } from './samples.js';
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

test("the manual's TypeScript compiles against the built packages, and prints what the page shows", async () => {
  const samples = pages.flatMap(({ name, text }) =>
    samplesOf(text, 'ts').map((sample, at) => ({ ...sample, stem: `${name.replace(/\W/g, '-')}-${at}` })),
  );
  const settings = {
    extends: join(CHECKOUT, 'tsconfig.base.json'),
    compilerOptions: { declaration: false, declarationMap: false },
  };
  const folder = writeFiles(scratchFolder(), {
    'package.json': '{"type": "module"}',
    'tsconfig.json': JSON.stringify(settings),
    ...Object.fromEntries(samples.map(({ stem, code }) => [`src/${stem}.ts`, code])),
  });
  linkPackages(folder);
  const { stdout } = await execa(join(CHECKOUT, 'node_modules/.bin/tsc'), { cwd: folder, reject: false });
  expect(stdout).toBe('');

  const shown = samples.filter(({ output }) => output !== undefined);
  expect(shown.length).toBeGreaterThan(10);
  for (const { stem, output } of shown) {
    const cli = newCli();
    cli.session('some-session').talk('How?', 'Use a token bucket.').named('Rate limits');
    const printed = await cli.run('node', join(folder, `dist/${stem}.js`));
    expect.soft(printed, stem).toMatchObject({ stdout: output, stderr: '', exitCode: 0 });
  }
});

// test/pages/links.test.ts follows the links.
test.each(publicPackages)('the README of $name has an example, and a link to the manual', ({ folder }) => {
  const { text } = pages.find(({ name }) => name === `${folder}/README.md`);
  expect(text).toMatch(/^```(ts|sh)$/m);
  expect(text).toMatch(/\]\([./]+\/docs\/\S+\.md/);
});

test("the manual's flow runs", async () => {
  const cli = newCli();
  writeFiles(cli.home, {
    'quote.yaml': samplesOf(pages.find(({ name }) => name.includes('flow-definitions')).text, 'yaml')[0].code,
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
