import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

export const CHECKOUT = join(import.meta.dirname, '..');

export const packages = ['packages', 'packages/adapters', 'apps']
  .flatMap((group) => readdirSync(join(CHECKOUT, group)).map((name) => `${group}/${name}`))
  .filter((folder) => existsSync(join(CHECKOUT, folder, 'package.json')))
  .map((folder) => ({ folder, ...JSON.parse(readFileSync(join(CHECKOUT, folder, 'package.json'), 'utf8')) }));

export const publicPackages = packages.filter((manifest) => !manifest.private);
