// A source is a path, or the name of a package in Confer's own folder. The current directory never decides.
import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { readTextFile } from '@confer/adapter-kit';
import { absolutePath, isObject, jsonOr, valueAt } from '@confer/host';
import type { Context } from './context.js';

export type Place = Pick<Context, 'host' | 'conferHome'>;

export function isPath(source: string): boolean {
  return /^([\\/~]|[a-z]:[\\/])/i.test(source);
}

export function packagesFolder({ conferHome }: Place): string {
  return join(conferHome, 'adapters');
}

export function manifestIn(folder: string): unknown {
  return jsonOr(readTextFile(join(folder, 'package.json')) ?? '', undefined);
}

/** The file to import. */
export function entryOf(place: Place, source: string): string {
  const path = isPath(source)
    ? absolutePath({ host: place.host, cwd: '/' }, source)
    : join(packagesFolder(place), 'node_modules', source);
  if (!existsSync(path))
    throw new Error(isPath(source) ? 'it does not exist' : 'it is not installed; `confer adapter add` installs it');
  if (!statSync(path).isDirectory()) return path;
  const manifest = manifestIn(path);
  const main = targetOf(valueAt(manifest, ['exports'])) ?? targetOf(valueAt(manifest, ['main'])) ?? 'index.js';
  const entry = join(path, main);
  if (existsSync(entry)) return entry;
  throw new Error(`${entry} does not exist; build the package first`);
}

function targetOf(exports: unknown): string | undefined {
  if (!isObject(exports)) return typeof exports === 'string' ? exports : undefined;
  const conditions = Object.keys(exports).filter((key) => ['.', 'node', 'import', 'default'].includes(key));
  return conditions.map((key) => targetOf(exports[key])).find(Boolean);
}
