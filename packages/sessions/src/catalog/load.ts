import { absolutePath, messageOf, within } from '@confer/host';
import { ConferError } from '@confer/protocol';
import { type CatalogEntry, type KeptState, type Mark, parseSessionKey } from '@confer/store';
import type { Context } from '../context.js';
import { maskFacts, needsMasking } from '../conversation/kept.js';
import { type Discovery, discover, localKey, settingProblems } from './discovery.js';
import { type Entry, isSubagent, type Original } from './entry.js';
import { addLaunched } from './launched.js';
import { keptRevision, revisionOf } from './revision.js';

/** Every session at this moment, and what the store holds about them. */
export interface Catalog {
  /** Without the forgotten ones. */
  entries: Entry[];
  discoveries: Discovery[];
  stored: Map<string, CatalogEntry>;
  /** Undefined when the kept conversations cannot be read. */
  kept: Map<string, KeptState> | undefined;
  keptFailure?: ConferError;
  /** The keys of the kept copies that are known to be damaged. */
  damaged: Set<string>;
  marks: Map<string, Mark>;
  warnings: string[];
}

/** Looks at every agent's stores, describes what changed, and saves that where it can. */
export async function loadCatalog(context: Context): Promise<Catalog> {
  if (context.visitor)
    throw new ConferError('forbidden', "this token does not reach the serving machine's own sessions");
  const { store } = context;
  const discoveries: Discovery[] = [];
  for (const adapter of context.adapters) discoveries.push(await discover(context, adapter));
  const warnings = discoveries.flatMap(({ kind, problems }) => problems.map((problem) => `${kind}: ${problem}`));
  warnings.unshift(...settingProblems(context));
  const [marks, stored] = [await store.marks.all(), await store.catalog.entries()];
  const damaged = new Set<string>();
  const onDamaged = (key: string): void => void damaged.add(key);
  let keptFailure: ConferError | undefined;
  const kept = await store.kept.states(undefined, onDamaged).catch((error: unknown) => {
    if (!ConferError.is(error)) throw error;
    keptFailure = error;
    warnings.push(`kept conversations are left out: ${error.message}; ${error.hint}`);
    return undefined;
  });

  const isExcluded = within(context.config.exclude.map((folder) => absolutePath(context, folder)));
  const isForgotten = (key: string): boolean => marks.get(key)?.forgottenWith !== undefined;
  const entries = new Map<string, Entry>();
  const add = (key: string, revision: string, facts: Entry['facts'], original?: Original): Entry | undefined => {
    const { kind, id } = parseSessionKey(key);
    // A forgotten session that goes on can start sub-agents that did not exist when it was forgotten.
    if (isSubagent({ facts }) && isForgotten(localKey(kind, facts.parent?.id ?? ''))) return undefined;
    const entry = {
      key,
      kind,
      id,
      revision,
      facts,
      original,
      mark: marks.get(key),
      kept: kept?.get(key),
      excluded: isExcluded(facts.cwd),
    };
    entries.set(key, entry);
    return entry;
  };

  const changed: [string, Original][] = [];
  for (const { originals } of discoveries) {
    for (const [key, original] of originals) {
      if (isForgotten(key)) continue;
      const known = stored.get(key);
      if (known?.revision !== revisionOf(original)) changed.push([key, original]);
      else if (known.facts) add(key, known.revision, known.facts, original);
    }
  }

  if (changed.length > 0) {
    const { describe, UNTITLED, withKeptFacts } = await import('./describe.js');
    const checkpoints = await store.catalog.checkpoints(changed.map(([key]) => key));
    const keptKeys = changed.flatMap(([key]) => (kept?.has(key) ? key : []));
    const keptFacts = keptKeys.length > 0 ? await store.kept.notes(keptKeys, onDamaged) : undefined;
    const fresh: CatalogEntry[] = [];
    for (const [done, [key, original]] of changed.entries()) {
      context.onProgress?.({ stage: 'Looking at sessions', done, total: changed.length });
      try {
        const described = await describe(key, original, {
          revision: stored.get(key)?.revision,
          checkpoint: checkpoints.get(key),
        });
        const earlier = keptFacts?.get(key);
        if (earlier && described.facts) described.facts = withKeptFacts(described.facts, earlier);
        const hasJustEmptied = !described.facts && stored.get(key)?.facts && !kept?.get(key)?.exceedsSource;
        if (earlier && hasJustEmptied) warnings.push(lossNotice(parseSessionKey(key)));
        const entry = described.facts && add(key, described.revision, described.facts, original);
        if (entry === null || (entry && !entry.excluded)) fresh.push(described);
      } catch (error) {
        const unreadable = `cannot read ${original.source.path}: ${messageOf(error)}`;
        warnings.push(`${parseSessionKey(key).kind}: ${unreadable}`);
        if (!kept?.has(key))
          add(key, revisionOf(original), { ...(stored.get(key)?.facts ?? UNTITLED), unreadable }, original);
      }
    }
    await store.catalog.put(fresh).catch(ignoreUnavailable);
    for (const entry of fresh) stored.set(entry.key, entry);
  }

  const gone = [...(kept?.keys() ?? [])].filter((key) => !entries.has(key) && !isForgotten(key));
  for (const [key, facts] of gone.length > 0 ? await store.kept.notes(gone, onDamaged) : []) {
    const state = kept?.get(key);
    if (state) add(key, keptRevision(state), needsMasking(state) ? maskFacts(facts) : facts);
  }
  for (const key of damaged) {
    if (isForgotten(key)) continue;
    const { id } = parseSessionKey(key);
    const unreadable = `the kept copy of session ${id} is damaged; \`confer sync --rebuild\` mends it if it can`;
    warnings.push(unreadable);
    // It stays listed, so that it can be seen and forgotten.
    if (!entries.has(key)) add(key, '', { name: id, isTitled: false, ...stored.get(key)?.facts, unreadable });
  }
  const launched = await context
    .launched?.()
    .catch(
      (error: unknown) => void warnings.push(`launched sessions show under their agents' ids: ${messageOf(error)}`),
    );
  addLaunched(entries, launched ?? [], marks);
  return { entries: [...entries.values()], discoveries, stored, kept, keptFailure, damaged, marks, warnings };
}

export function lossNotice({ kind, id }: { kind: string; id: string }): string {
  return `${kind}'s files have lost messages of session ${id}, and show no rewind; Confer goes on showing them from its kept copy`;
}

/** Saving only makes the next command faster, so a home that cannot be written is no failure. */
function ignoreUnavailable(error: unknown): void {
  if (!ConferError.is(error) || error.code !== 'unavailable') throw error;
}
