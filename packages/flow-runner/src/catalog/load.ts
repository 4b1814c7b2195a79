import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { absolutePath } from '@confer/host';
import { type Build, ConferError, type Flow } from '@confer/protocol';
import { describeFault } from '@confer/protocol/internal';
import type { FlowContext } from '../context.js';
import { firstErrorOfEachFile } from './document.js';
import { loadPlace } from './files.js';
import type { CatalogEntry } from './loaded.js';

const DEFAULT_BUILD: Build = { domain: 'local', version: '1', usecase: 'default' };
const MAX_WARNINGS = 10;

export interface Catalog {
  entries: CatalogEntry[];
  warnings: string[];
}

export function buildOf(flow: Flow): Build {
  return flow.build ?? DEFAULT_BUILD;
}

export function buildName({ domain, version, usecase }: Build): string {
  return `${domain} ${version} ${usecase}`;
}

/** The user's folders, and then the bundled flows, which lie beside a bundle or above this package's code. */
export function catalogFolders(context: FlowContext): string[] {
  const bundled = ['flows', '../../flows'].map((path) => join(import.meta.dirname, path)).find(existsSync);
  return [
    ...context.config.flows.folders.map((folder) => absolutePath(context, folder)),
    ...(bundled ? [bundled] : []),
  ];
}

/** Such a name is never taken for a flow's id. */
export function looksLikePath(name: string): boolean {
  return /[\\/]|\.(json|ya?ml)$/i.test(name);
}

/** A path that the user typed. */
export function existingPath(context: FlowContext, typed: string): string {
  const path = absolutePath(context, typed);
  if (existsSync(path)) return path;
  throw new ConferError('not_found', `${path} does not exist`);
}

/** Of two flows with one id in one build, the earlier folder's is taken. */
export function loadCatalog(context: FlowContext, folders = catalogFolders(context)): Catalog {
  const entries = new Map<string, CatalogEntry>();
  const warnings: string[] = [];
  for (const folder of folders) {
    if (!existsSync(folder)) {
      warnings.push(`the folder ${folder} in flows.folders does not exist`);
      continue;
    }
    const loaded = loadPlace(context, folder);
    for (const fault of firstErrorOfEachFile(loaded.faults)) warnings.push(`left out: ${describeFault(fault)}`);
    for (const entry of loaded.entries) {
      const identity = `${buildName(buildOf(entry.flow))} ${entry.flow.id}`;
      const earlier = entries.get(identity);
      if (earlier) warnings.push(`${entry.flow.id} in ${entry.file} is hidden by that in ${earlier.file}`);
      else entries.set(identity, entry);
    }
  }
  // Warnings name this machine's files, so a remote caller gets none.
  return { entries: [...entries.values()], warnings: context.user === undefined ? firstWarnings(warnings) : [] };
}

function firstWarnings(warnings: string[]): string[] {
  const more = warnings.length - MAX_WARNINGS;
  if (more <= 0) return warnings;
  return [...warnings.slice(0, MAX_WARNINGS), `and ${more} more; \`confer flow check\` shows the faults`];
}

export function entriesIn({ entries }: Catalog, build: Build): CatalogEntry[] {
  return entries.filter(({ flow }) => buildName(buildOf(flow)) === buildName(build));
}

export function unknownFlow(id: string, entries: readonly CatalogEntry[], warnings: readonly string[]): ConferError {
  const ids = entries.slice(0, 30).map(({ flow }) => flow.id);
  const hint = [`the flows are ${ids.join(', ')}${entries.length > ids.length ? ', …' : ''}`, ...warnings].join('; ');
  return new ConferError('not_found', `there is no flow "${id}"`, { hint });
}
