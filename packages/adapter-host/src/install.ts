import { existsSync } from 'node:fs';
import { join } from 'node:path';
import {
  findProgram,
  folderPrefix,
  isObject,
  type JsonObject,
  oneLine,
  shorten,
  userEnvironment,
  valueAt,
  writePrivateJson,
} from '@confer/host';
import { ConferError } from '@confer/protocol';
import type { Context } from './context.js';
import { manifestIn, packagesFolder } from './sources.js';

const NPM_FLAGS = ['--global=false', '--ignore-scripts', '--no-audit', '--no-fund'];
/** When it is stopped, npm first undoes what it has half done. */
const GRACE_SECONDS = 5;
const MAX_COMPLAINT_LENGTH = 300;

/** Installs a package or a tarball into Confer's own folder, without its scripts, and gives its name. */
export async function install(context: Context, spec: string): Promise<string> {
  const folder = packagesFolder(context);
  const manifest = join(folder, 'package.json');
  if (!existsSync(manifest)) writePrivateJson(manifest, { private: true });
  const before = dependenciesIn(folder);
  await npm(context, 'install', spec);

  // npm does not say what it installed. It is the dependency that changed or, if it was there already, the one named.
  const after = dependenciesIn(folder);
  const names = Object.keys(after);
  const installed =
    names.find((name) => after[name] !== before[name]) ??
    names.find((name) => isNamedBy(spec, name, String(after[name])));
  if (installed) return installed;
  throw new ConferError('unavailable', `npm did not install ${spec}`);
}

export function uninstall(context: Context, name: string): Promise<void> {
  return npm(context, 'uninstall', name);
}

function dependenciesIn(folder: string): JsonObject {
  const dependencies = valueAt(manifestIn(folder), ['dependencies']);
  return isObject(dependencies) ? dependencies : {};
}

function isNamedBy(spec: string, name: string, version: string): boolean {
  if (spec === name || spec.startsWith(`${name}@`)) return true;
  // npm saves a tarball's path from its own folder, with forward slashes also on Windows.
  const [, tarball] = /^file:(?:\.\.\/)*(.+)/.exec(version) ?? [];
  return tarball !== undefined && folderPrefix(spec).endsWith(folderPrefix(tarball));
}

async function npm(context: Context, command: 'install' | 'uninstall', spec: string): Promise<void> {
  const program = findProgram({ programs: ['npm'] }, context.host);
  if (!program) {
    const hint = 'a folder is added by its path';
    throw new ConferError('unavailable', `npm is not on PATH, so ${spec} cannot be ${command}ed`, { hint });
  }
  context.onProgress?.({ stage: `npm ${command} ${spec}`, milestone: true });
  const { runProcessTree } = await import('@confer/host/processes');
  const folder = packagesFolder(context);
  let stderr = '';
  const { code } = await runProcessTree([program, command, '--prefix', folder, ...NPM_FLAGS, '--', spec], {
    cwd: folder,
    env: userEnvironment(context.host),
    input: '',
    graceSeconds: GRACE_SECONDS,
    signal: context.signal ?? new AbortController().signal,
    onOutput() {},
    onErrorOutput(text) {
      stderr += text;
    },
  });
  if (code === 0) return;
  const complaint = shorten(oneLine(stderr.replaceAll('npm error', '')), MAX_COMPLAINT_LENGTH);
  throw new ConferError('unavailable', `npm could not ${command} ${spec}: ${complaint}`);
}
