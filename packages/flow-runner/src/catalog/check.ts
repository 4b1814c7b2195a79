import { existsSync } from 'node:fs';
import { absolutePath } from '@confer/host';
import type { CheckedFlows, PlacedFault } from '@confer/protocol';
import type { FlowContext } from '../context.js';
import { catalogFolders, definitionFiles, loadCatalog, loadFile, unknownFlow } from './load.js';

export async function checkFlows(
  context: FlowContext,
  { targets = [] }: { targets?: string[] },
): Promise<CheckedFlows> {
  const places = targets.length > 0 ? targets.flatMap((target) => placesOf(context, target)) : catalogFolders(context);
  const faults: PlacedFault[] = [];
  const files = new Set<string>();
  for (const place of places) {
    const found = definitionFiles(place);
    for (const file of found) files.add(file);
    if (found.length > 0) continue;
    const message = existsSync(place) ? 'holds no .json or .yaml file' : 'does not exist';
    faults.push({ severity: 'error', file: place, line: null, column: null, path: '', message });
  }
  const loaded = [...files].map((file) => loadFile(context, file));
  const all = [...faults, ...loaded.flatMap((file) => file.faults)];
  return {
    ok: all.every(({ severity }) => severity !== 'error'),
    files: files.size,
    flows: loaded.flatMap(({ flows }) => flows.map(({ id }) => id)),
    faults: all,
  };
}

function placesOf(context: FlowContext, target: string): string[] {
  const path = absolutePath(context, target);
  if (existsSync(path) || /[\\/]|\.(json|ya?ml)$/i.test(target)) return [path];
  const { entries, warnings } = loadCatalog(context);
  const files = entries.filter(({ flow }) => flow.id === target).map(({ file }) => file);
  if (files.length > 0) return files;
  throw unknownFlow(
    target,
    entries.map(({ flow }) => flow),
    warnings,
  );
}
