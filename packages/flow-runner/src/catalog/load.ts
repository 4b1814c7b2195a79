import { existsSync, readdirSync, realpathSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { checkFlow, type Fault } from '@confer/flow';
import { absolutePath, isObject, valueAt } from '@confer/host';
import { type Build, ConferError, type Flow, type PlacedFault } from '@confer/protocol';
import { describeFault } from '@confer/protocol/internal';
import { type FlowContext, perStore } from '../context.js';
import { type Document, DocumentError, readDocument } from './document.js';
import { templateFaults } from './runnable.js';

const DEFAULT_BUILD: Build = { domain: 'local', version: '1', usecase: 'default' };

export interface FlowFile {
  flows: Flow[];
  faults: PlacedFault[];
}

export interface Catalog {
  entries: { flow: Flow; file: string }[];
  warnings: string[];
}

const filesRead = perStore(() => new Map<string, FlowFile & { stamp: string }>());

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

/** Of two flows with one id in one build, the earlier folder's is taken. */
export function loadCatalog(context: FlowContext): Catalog {
  const entries = new Map<string, Catalog['entries'][number]>();
  const warnings: string[] = [];
  for (const folder of catalogFolders(context)) {
    if (!existsSync(folder)) warnings.push(`the folder ${folder} in flows.folders does not exist`);
    for (const file of definitionFiles(folder)) {
      const { flows, faults } = loadFile(context, file);
      const fault = faults.find(({ severity }) => severity === 'error');
      if (fault) warnings.push(`left out: ${describeFault(fault)}`);
      for (const flow of flows) {
        const identity = `${buildName(buildOf(flow))} ${flow.id}`;
        const earlier = entries.get(identity);
        if (earlier) warnings.push(`${flow.id} in ${file} is hidden by that in ${earlier.file}`);
        else entries.set(identity, { flow, file });
      }
    }
  }
  // They name the serving machine's files.
  if (context.user !== undefined) warnings.length = 0;
  const more = warnings.length > 10 ? [`and ${warnings.length - 10} more; \`confer flow check\` shows the faults`] : [];
  return { entries: [...entries.values()], warnings: [...warnings.slice(0, 10), ...more] };
}

export function flowsIn({ entries }: Catalog, build: Build): Flow[] {
  return entries.map(({ flow }) => flow).filter((flow) => buildName(buildOf(flow)) === buildName(build));
}

export function unknownFlow(id: string, flows: readonly Flow[], warnings: readonly string[]): ConferError {
  const ids = flows.slice(0, 30).map((flow) => flow.id);
  const hint = [`the flows are ${ids.join(', ')}${flows.length > ids.length ? ', …' : ''}`, ...warnings].join('; ');
  return new ConferError('not_found', `there is no flow "${id}"`, { hint });
}

export function definitionFiles(path: string, seen = new Set<string>()): string[] {
  try {
    if (!statSync(path).isDirectory()) return seen.size === 0 || /\.(json|ya?ml)$/i.test(path) ? [path] : [];
    if (seen.has(realpathSync(path))) return [];
    seen.add(realpathSync(path));
    const names = readdirSync(path).filter((name) => !name.startsWith('.') && name !== 'node_modules');
    return names.sort().flatMap((name) => definitionFiles(join(path, name), seen));
  } catch {
    // Reading it says what is wrong, where it is meant to be a definition.
    return /\.(json|ya?ml)$/i.test(path) ? [path] : [];
  }
}

export function loadFile(context: FlowContext, file: string): FlowFile {
  const stats = existsSync(file) ? statSync(file) : undefined;
  const stamp = `${stats?.ino} ${stats?.size} ${stats?.mtimeMs} ${stats?.ctimeMs}`;
  const known = filesRead(context).get(file);
  if (known?.stamp === stamp) return known;
  const loaded = { ...readFlows(file), stamp };
  filesRead(context).set(file, loaded);
  return loaded;
}

function readFlows(file: string): FlowFile {
  try {
    const document = readDocument(file);
    const checked = definitionsIn(document).map(({ at, definition }) => {
      const { flow, faults } = checkFlow(definition);
      const all = [...faults, ...(flow ? templateFaults(flow) : [])];
      const placed = all.map(({ severity, path, message }) => {
        const whole = [...at, ...path];
        return { severity, file, ...document.placeOf(whole), path: whole.join('.'), message };
      });
      return { flow: all.some(({ severity }) => severity === 'error') ? undefined : flow, faults: placed };
    });
    return { flows: checked.flatMap(({ flow }) => flow ?? []), faults: checked.flatMap(({ faults }) => faults) };
  } catch (error) {
    if (!(error instanceof DocumentError)) throw error;
    return { flows: [], faults: [{ severity: 'error', file, ...error.place, path: '', message: error.fault }] };
  }
}

/** A file holds one definition, a list, or a list as ONDC's config service wraps it. */
function definitionsIn({ value }: Document): { at: Fault['path']; definition: unknown }[] {
  const at = [[], ['flows'], ['data', 'flows']].find((path) => Array.isArray(valueAt(value, path)));
  if (!at) return [{ at: [], definition: value }];
  return (valueAt(value, at) as unknown[]).flatMap((definition, index) => {
    const config = valueAt(definition, ['config']);
    if (!isObject(config) || valueAt(definition, ['sequence'])) return { at: [...at, index], definition };
    // An index file names its flows' own files, which are read in their turn.
    return config.$ref ? [] : { at: [...at, index, 'config'], definition: config };
  });
}
