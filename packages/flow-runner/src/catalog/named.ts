// From what a user typed to the one flow that it means.
import { existsSync } from 'node:fs';
import { absolutePath } from '@confer/host';
import { ConferError } from '@confer/protocol';
import type { FlowContext } from '../context.js';
import type { PlayableFlow } from '../published/flow.js';
import { invalidDefinition } from './document.js';
import { loadPlace } from './files.js';
import { loadCatalog, looksLikePath, unknownFlow } from './load.js';
import type { CatalogEntry } from './loaded.js';

/** `name` is an id in the catalog, or else a path. */
export function flowNamed(context: FlowContext, name: string): PlayableFlow {
  const path = absolutePath(context, name);
  if (!looksLikePath(name)) {
    const { entries, warnings } = loadCatalog(context);
    const named = entries.filter(({ flow }) => flow.id.toLowerCase() === name.toLowerCase());
    if (named.length > 0) return loadOnly(named, name, `name one of ${named.map(({ file }) => file).join(', ')}`);
    if (!existsSync(path)) throw unknownFlow(name, entries, warnings);
  }
  const { entries, faults } = loadPlace(context, path);
  const errors = faults.filter(({ severity }) => severity === 'error');
  if (errors.length > 0) throw invalidDefinition(errors);
  return loadOnly(entries, name, 'run them all with `confer flow suite`, which takes --flow to choose one');
}

function loadOnly(entries: readonly CatalogEntry[], name: string, hint: string): PlayableFlow {
  const [only] = entries;
  if (only && entries.length === 1) return only.load();
  throw new ConferError('ambiguous', `${name} means ${entries.length} flows`, { hint });
}
