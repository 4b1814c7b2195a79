import { existsSync } from 'node:fs';
import { absolutePath } from '@confer/host';
import type { CheckedFlows } from '@confer/protocol';
import type { FlowContext } from '../context.js';
import { loadPlace } from './files.js';
import { buildOf, catalogFolders, loadCatalog, looksLikePath, unknownFlow } from './load.js';
import { joined, type Loaded } from './loaded.js';
import { lacksToPlay, partiesOf, rolesOf } from './runnable.js';

export async function checkFlows(
  context: FlowContext,
  { targets = [] }: { targets?: string[] },
): Promise<CheckedFlows> {
  const places = targets.length > 0 ? targets.flatMap((target) => placesOf(context, target)) : catalogFolders(context);
  const { entries, faults, files } = loadEachOnce(context, places);
  return {
    ok: faults.every(({ severity }) => severity !== 'error'),
    files: new Set(files).size,
    flows: entries.map(({ flow }) => flow.id),
    faults,
    roles: entries.map(({ flow, file }) => ({
      flow_id: flow.id,
      build: buildOf(flow),
      file,
      ...rolesOf(flow),
      lacks: [...new Set(partiesOf(flow).flatMap((party) => lacksToPlay(flow, party)))],
    })),
  };
}

/** One place may lie within another. */
function loadEachOnce(context: FlowContext, places: readonly string[]): Loaded {
  const seen = new Set<string>();
  const parts = places.map((place) => {
    const { entries, faults, files } = loadOrExplain(context, place);
    const isNew = ({ file }: { file: string }): boolean => !seen.has(file);
    const part = { entries: entries.filter(isNew), faults: faults.filter(isNew), files };
    for (const file of files) seen.add(file);
    return part;
  });
  return joined(parts);
}

function loadOrExplain(context: FlowContext, place: string): Loaded {
  const loaded = existsSync(place) ? loadPlace(context, place) : undefined;
  if (loaded && loaded.files.length + loaded.faults.length > 0) return loaded;
  const message = loaded ? 'holds no flow' : 'does not exist';
  return {
    entries: [],
    files: [],
    faults: [{ severity: 'error', file: place, line: null, column: null, path: '', message }],
  };
}

function placesOf(context: FlowContext, target: string): string[] {
  const path = absolutePath(context, target);
  if (existsSync(path) || looksLikePath(target)) return [path];
  const { entries, warnings } = loadCatalog(context);
  const files = entries.filter(({ flow }) => flow.id === target).map(({ file }) => file);
  if (files.length > 0) return files;
  throw unknownFlow(target, entries, warnings);
}
