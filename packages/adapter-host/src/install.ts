import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { findProgram, isObject, oneLine, shorten, valueAt, writePrivateJson } from '@confer/host';
import { ConferError } from '@confer/protocol';
import type { Context } from './context.js';
import { manifestIn, packagesFolder } from './sources.js';

/** Installs a package or a tarball into Confer's own folder, without its scripts, and gives its name. */
export async function install(context: Context, spec: string): Promise<string> {
  const folder = packagesFolder(context);
  if (!existsSync(join(folder, 'package.json'))) writePrivateJson(join(folder, 'package.json'), { private: true });
  const installed = (): [string, unknown][] => {
    const dependencies = valueAt(manifestIn(folder), ['dependencies']);
    return Object.entries(isObject(dependencies) ? dependencies : {});
  };
  const before = new Map(installed());
  await npm(context, 'install', spec);
  const isAsked = ([name, version]: [string, unknown]): boolean =>
    `${spec}@`.startsWith(`${name}@`) ||
    (String(version).startsWith('file:') && spec.endsWith(String(version).replace(/^file:(\.\.\/)*/, '')));
  const [name] = installed().find(([own, version]) => before.get(own) !== version) ?? installed().find(isAsked) ?? [];
  if (name) return name;
  throw new ConferError('unavailable', `npm did not install ${spec}`);
}

export async function npm(context: Context, command: 'install' | 'uninstall', spec: string): Promise<void> {
  const program = findProgram({ programs: ['npm'] }, context.host);
  if (!program)
    throw new ConferError('unavailable', `npm is not on PATH, so ${spec} cannot be ${command}ed`, {
      hint: 'a folder is added by its path',
    });
  context.onProgress?.({ stage: `npm ${command} ${spec}`, milestone: true });
  const { execa } = await import('execa');
  const folder = packagesFolder(context);
  const args = [
    command,
    '--prefix',
    folder,
    '--global=false',
    '--ignore-scripts',
    '--no-audit',
    '--no-fund',
    '--',
    spec,
  ];
  const { failed, stderr } = await execa(program, args, {
    cwd: folder,
    env: { ...context.host.env },
    extendEnv: false,
    reject: false,
    stdin: 'ignore',
    cancelSignal: context.signal,
  });
  if (failed)
    throw new ConferError(
      'unavailable',
      `npm could not ${command} ${spec}: ${shorten(oneLine(stderr.replaceAll('npm error', '')), 300)}`,
    );
}
