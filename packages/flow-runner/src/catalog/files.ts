// From a file or a folder to the flows in it.
import { existsSync, readdirSync, realpathSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { checkFlow, type Fault } from '@confer/flow';
import { absolutePath, isObject, isTooDeep, valueAt, within } from '@confer/host';
import { type FlowContext, perStore } from '../context.js';
import { checkConfig, isMockConfig } from '../published/config.js';
import { type PlayableFlow, withScripts } from '../published/flow.js';
import { buildAround, buildAt, buildWithRoot, indexOf } from '../published/folder.js';
import { loadApi, loadBuild } from './builds.js';
import { faultOf, readDocument, stampOf } from './document.js';
import { joined, type Loaded } from './loaded.js';
import { templateFaults } from './template-faults.js';

const DEFINITION_NAME = /\.(json|ya?ml)$/i;
const DEFINITION_FIELD = /^(id|sequence|extra_?sequence|steps)$/i;

const NOTHING: Loaded = { entries: [], faults: [], files: [] };

const filesRead = perStore(() => new Map<string, { stamp: string; loaded: Loaded; isDefinition: boolean }>());

export function loadPlace(context: FlowContext, path: string): Loaded {
  const loaded = loadAnyKind(context, buildWithRoot(path) ?? path);
  const trusts = within((context.config.flows.scriptFolders ?? []).map((folder) => absolutePath(context, folder)));
  const entries = loaded.entries.map(({ flow, file, load }) => {
    const isTrusted = trusts(file);
    return { flow: withScripts(flow, isTrusted), file, load: () => withScripts(load(), isTrusted) };
  });
  return { ...loaded, entries };
}

function loadAnyKind(context: FlowContext, path: string): Loaded {
  const part = partOfBuild(context, path);
  if (part) return part;
  return isFolder(path) ? loadFolder(context, path, new Set()) : loadFile(context, path).loaded;
}

/** A flow that is named by its file or its use case's folder still has its tags and its build's schemas. */
function partOfBuild(context: FlowContext, path: string): Loaded | undefined {
  const build = buildAround(path);
  if (!build) return undefined;
  const whole = loadBuild(context, build);
  const isInside = within([path]);
  if (isInside(indexOf(build))) return whole;
  const files = whole.files.filter((file) => isInside(file));
  if (files.length === 0) return undefined;
  return {
    entries: whole.entries.filter(({ file }) => isInside(file)),
    faults: whole.faults.filter(({ file }) => isInside(file)),
    files,
  };
}

function loadFolder(context: FlowContext, folder: string, seen: Set<string>): Loaded {
  let names: string[];
  try {
    if (seen.has(realpathSync(folder))) return NOTHING;
    seen.add(realpathSync(folder));
    names = readdirSync(folder).filter((name) => !name.startsWith('.') && name !== 'node_modules');
  } catch {
    // A folder that cannot be listed holds no flow that could be named.
    return NOTHING;
  }
  const build = buildAt(folder);
  if (build) return loadBuild(context, build);
  return joined(
    names.sort().map((name) => {
      const path = join(folder, name);
      if (isFolder(path)) return loadFolder(context, path, seen);
      if (!DEFINITION_NAME.test(name)) return NOTHING;
      const { loaded, isDefinition } = loadFile(context, path);
      return isDefinition ? loaded : NOTHING;
    }),
  );
}

function isFolder(path: string): boolean {
  return existsSync(path) && statSync(path).isDirectory();
}

function loadFile(context: FlowContext, file: string): { loaded: Loaded; isDefinition: boolean } {
  const stamp = stampOf(file);
  const known = filesRead(context).get(file);
  if (known?.stamp === stamp) return known;
  const read = { ...readFlows(context, file), stamp };
  filesRead(context).set(file, read);
  return read;
}

function readFlows(context: FlowContext, file: string): { loaded: Loaded; isDefinition: boolean } {
  try {
    const document = readDocument(file);
    const definitions = definitionsIn(document.value);
    const parts = definitions.map(({ at, definition }): Loaded => {
      const { flow, faults } = checkDefinition(context, file, definition);
      const placed = faults.map(({ severity, path, message }) => {
        const whole = [...at, ...path];
        return { severity, file, ...document.placeOf(whole), path: whole.join('.'), message };
      });
      const isUsable = flow && faults.every(({ severity }) => severity !== 'error');
      return { entries: isUsable ? [{ flow, file, load: () => flow }] : [], faults: placed, files: [] };
    });
    const isDefinition = definitions.some(({ definition }) => looksLikeFlow(definition));
    return { loaded: { ...joined(parts), files: [file] }, isDefinition };
  } catch (error) {
    return { loaded: { entries: [], faults: [faultOf(error)], files: [file] }, isDefinition: true };
  }
}

function checkDefinition(
  context: FlowContext,
  file: string,
  definition: unknown,
): { flow?: PlayableFlow; faults: Fault[] } {
  if (isMockConfig(definition) && !isTooDeep(definition)) {
    const build = buildAround(file);
    return checkConfig(definition, { api: build ? loadApi(context, build) : undefined });
  }
  const { flow, faults } = checkFlow(definition);
  return { flow, faults: [...faults, ...(flow ? templateFaults(flow) : [])] };
}

/** Inputs, schemas and the like may lie beside the definitions. */
function looksLikeFlow(definition: unknown): boolean {
  return isObject(definition) && Object.keys(definition).some((name) => DEFINITION_FIELD.test(name));
}

/** A file holds one definition, a list, or a list as ONDC's config service wraps it. */
function definitionsIn(value: unknown): { at: Fault['path']; definition: unknown }[] {
  const at = [[], ['flows'], ['data', 'flows']].find((path) => Array.isArray(valueAt(value, path)));
  if (!at) return [{ at: [], definition: value }];
  return (valueAt(value, at) as unknown[]).flatMap((definition, index) => {
    const config = valueAt(definition, ['config']);
    if (!isObject(config) || valueAt(definition, ['sequence'])) return { at: [...at, index], definition };
    // An index file names its flows' own files, which are read in their turn.
    return config.$ref ? [] : { at: [...at, index, 'config'], definition: config };
  });
}
