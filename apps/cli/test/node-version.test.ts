import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { CHECKOUT, publicPackages } from '../../../test/workspace.js';
import manifest from '../package.json';
import { newCli } from './cli.js';

/** `.ci/check-nodes` tries real ones. */
function runAsNode(version, command) {
  const cli = newCli();
  const preload = join(cli.scratch, 'version.cjs');
  writeFileSync(preload, `Object.defineProperty(process.versions, 'node', { value: '${version}' })`);
  return cli.start([command, '--version'], { env: { NODE_OPTIONS: `--require ${preload}` } });
}

test.each(['20.19.0', '22.3.0', '22.10.0', '23.0.0', '26.0.0-nightly'])('runs on Node %s', async (version) => {
  expect(await runAsNode(version, 'confer')).toMatchObject({ exitCode: 0, stdout: `${manifest.version}\n` });
});

test.each(['18.20.8', '20.2.0', '20.18.3', '21.7.3', '22.2.0'])('refuses Node %s in one line', async (version) => {
  expect(await runAsNode(version, 'vrefer')).toMatchObject({
    exitCode: 1,
    stdout: '',
    stderr: `vrefer: needs Node 20.19 or a later 20, or 22.3 or later, and ${process.execPath} is ${version}; upgrade Node\n`,
  });
});

test('every package that people install states that range', () => {
  const manifests = [
    'package.json',
    'apps/cli/template/package.template.json',
    ...publicPackages.map(({ folder }) => `${folder}/package.json`),
  ];
  for (const path of manifests) {
    const { engines } = JSON.parse(readFileSync(join(CHECKOUT, path), 'utf8'));
    expect(engines, path).toEqual({ node: '^20.19.0 || >=22.3.0' });
  }
});
