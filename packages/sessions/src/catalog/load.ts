// Three things are known of a session: what its agent's store holds now, the description that was saved when it last
// changed, and the kept copy. Loading the catalog brings them together, for all sessions or for a few, and describes
// those that have changed.

import { isOnLocalDisk, matching, messageOf, withHint } from '@confer/host';
import { ConferError } from '@confer/protocol';
import { type CatalogEntry, type KeptState, type Mark, parseSessionKey, type SessionFacts } from '@confer/store';
import { ignoreUnavailable } from '../context.js';
import { maskFacts, needsMasking } from '../conversation/kept.js';
import { lossNotice } from '../conversation/losses.js';
import { excludedFolders } from '../exclusion.js';
import { worktreeOwnerOf } from '../repository.js';
import { type Discovery, localKey, originalsOf } from './discovery.js';
import { type Entry, isSubagent, type Original } from './entry.js';
import { addLaunched, launchedKey } from './launched.js';
import { keptRevision, revisionOf } from './revision.js';
import type { Survey } from './survey.js';

/** Sessions at this moment, and what the store holds about them. */
export interface Catalog {
  /** The keys that were asked for. Undefined for all. */
  keys: readonly string[] | undefined;
  /** Without the forgotten ones. */
  entries: Entry[];
  discoveries: Discovery[];
  /** Also those that are no sessions, or were forgotten. */
  originals: Map<string, Original>;
  /** The keys of the originals that could not be described. */
  failed: Set<string>;
  stored: Map<string, CatalogEntry>;
  /** Undefined when the kept conversations cannot be read. */
  kept: Map<string, KeptState> | undefined;
  keptFailure?: ConferError;
  /** The keys of the kept copies that are known to be damaged. */
  damaged: Set<string>;
  marks: Map<string, Mark>;
  /** Beyond those of the survey. */
  warnings: string[];
}

/** The sessions with these keys, or all. */
export async function loadCatalog(survey: Survey, keys?: readonly string[]): Promise<Catalog> {
  return new Loading(survey, { keys, ...(await findOriginals(survey, keys)) }).run();
}

/** What the agents' stores hold of the sessions with these keys, or of all. */
export async function findOriginals(
  survey: Survey,
  keys: readonly string[] | undefined,
): Promise<Pick<Catalog, 'discoveries' | 'originals'>> {
  const wanted = keys?.map(parseSessionKey);
  const discoveries: Discovery[] = [];
  const originals = new Map<string, Original>();
  for (const adapter of survey.context.adapters) {
    const ids = wanted && new Set(wanted.flatMap(({ kind, id }) => (kind === adapter.kind ? id : [])));
    if (ids?.size === 0) continue;
    const discovery = await survey.discover(adapter);
    discoveries.push(discovery);
    for (const [key, original] of originalsOf(discovery, ids && ((id) => ids.has(id)))) originals.set(key, original);
  }
  return { discoveries, originals };
}

/** One session whose original is at hand, so that no store has to be listed. */
export function loadOne(survey: Survey, key: string, original: Original): Promise<Catalog> {
  return new Loading(survey, { keys: [key], discoveries: [], originals: new Map([[key, original]]) }).run();
}

class Loading {
  readonly #catalog: Catalog;
  readonly #entries = new Map<string, Entry>();
  readonly #worktreeOwners = new Map<string, string | undefined>();
  readonly #isExcluded: (cwd: string | undefined) => boolean;
  readonly #onDamaged = (key: string): void => void this.#catalog.damaged.add(key);

  constructor(
    readonly survey: Survey,
    found: Pick<Catalog, 'keys' | 'discoveries' | 'originals'>,
  ) {
    this.#isExcluded = matching(excludedFolders(survey.context));
    this.#catalog = {
      ...found,
      entries: [],
      failed: new Set(),
      stored: new Map(),
      kept: undefined,
      damaged: new Set(),
      marks: new Map(),
      warnings: [],
    };
  }

  async run(): Promise<Catalog> {
    const catalog = this.#catalog;
    const wanted = catalog.keys && new Set(catalog.keys);
    const isWanted = (key: string): boolean => wanted?.has(key) ?? true;
    catalog.marks = await this.survey.marks();
    catalog.stored = await this.survey.context.store.catalog.entries(catalog.keys);
    for (const key of catalog.stored.keys()) if (!isWanted(key)) catalog.stored.delete(key);
    catalog.kept = await this.#loadKeptStates();

    const changed = this.#addUnchanged();
    if (changed.size > 0) await this.#addChanged(changed);
    await this.#addKeptOnly();
    this.#addDamaged();
    const launched = (await this.survey.launched()).filter((session) => isWanted(launchedKey(session)));
    addLaunched(this.#entries, launched, catalog.marks);
    catalog.entries = [...this.#entries.values()];
    return catalog;
  }

  async #loadKeptStates(): Promise<Catalog['kept']> {
    try {
      return await this.survey.context.store.kept.states(this.#catalog.keys, this.#onDamaged);
    } catch (error) {
      if (!ConferError.is(error)) throw error;
      this.#catalog.keptFailure = error;
      this.#catalog.warnings.push(`kept conversations are left out: ${withHint(error)}`);
      return undefined;
    }
  }

  /** It gives the originals that are left: those without a saved description that still holds. */
  #addUnchanged(): Map<string, Original> {
    const changed = new Map<string, Original>();
    for (const [key, original] of this.#catalog.originals) {
      if (this.#isForgotten(key)) continue;
      const known = this.#catalog.stored.get(key);
      if (known?.revision !== revisionOf(original)) changed.set(key, original);
      else if (known.facts) this.#add(key, known.revision, known.facts, original);
    }
    return changed;
  }

  async #addChanged(changed: ReadonlyMap<string, Original>): Promise<void> {
    const { context, descriptions } = this.survey;
    const { stored, kept, failed, warnings } = this.#catalog;
    const { describe, UNTITLED, withKeptFacts } = await import('./describe.js');
    const checkpoints = await context.store.catalog.checkpoints([...changed.keys()]);
    const keptFacts = await this.#keptFacts([...changed.keys()].filter((key) => kept?.has(key)));

    const toSave: CatalogEntry[] = [];
    let done = 0;
    for (const [key, original] of changed) {
      context.onProgress?.({ stage: 'Looking at sessions', done: done++, total: changed.size });
      const before = stored.get(key);
      try {
        const bookmark = { revision: before?.revision, checkpoint: checkpoints.get(key) };
        const described = descriptions.get(key) ?? (await describe(key, original, bookmark));
        descriptions.set(key, described);
        const earlier = keptFacts.get(key);
        if (!described.facts) {
          const hasJustEmptied = earlier && before?.facts && !kept?.get(key)?.exceedsSource;
          if (hasJustEmptied) warnings.push(lossNotice(parseSessionKey(key)));
          toSave.push(described);
          continue;
        }
        if (earlier) described.facts = withKeptFacts(described.facts, earlier);
        described.facts.worktreeOf = this.#worktreeOwner(described.facts) ?? (before?.facts ?? earlier)?.worktreeOf;
        const entry = this.#add(key, described.revision, described.facts, original);
        if (entry && !entry.excluded) toSave.push(described);
      } catch (error) {
        const unreadable = `cannot read ${original.source.path}: ${messageOf(error)}`;
        warnings.push(`${parseSessionKey(key).kind}: ${unreadable}`);
        failed.add(key);
        // A kept copy takes its place. Without one, it stays listed, and a read says what is wrong.
        if (kept?.has(key)) continue;
        this.#add(key, revisionOf(original), { ...(before?.facts ?? UNTITLED), unreadable }, original);
      }
    }
    await context.store.catalog.put(toSave).catch(ignoreUnavailable);
    for (const entry of toSave) stored.set(entry.key, entry);
  }

  #worktreeOwner({ cwd }: SessionFacts): string | undefined {
    if (cwd === undefined || !isOnLocalDisk(cwd)) return undefined;
    if (!this.#worktreeOwners.has(cwd)) this.#worktreeOwners.set(cwd, worktreeOwnerOf(cwd));
    return this.#worktreeOwners.get(cwd);
  }

  async #addKeptOnly(): Promise<void> {
    const { kept } = this.#catalog;
    const gone = [...(kept?.keys() ?? [])].filter((key) => !this.#entries.has(key) && !this.#isForgotten(key));
    for (const [key, facts] of await this.#keptFacts(gone)) {
      const state = kept?.get(key);
      if (state) this.#add(key, keptRevision(state), needsMasking(state) ? maskFacts(facts) : facts);
    }
  }

  #addDamaged(): void {
    const { damaged, stored, warnings } = this.#catalog;
    for (const key of damaged) {
      if (this.#isForgotten(key)) continue;
      const { id } = parseSessionKey(key);
      const unreadable = `the kept copy of session ${id} is damaged; \`confer sync --rebuild\` mends it if it can`;
      warnings.push(unreadable);
      // It stays listed, so that it can be seen and forgotten.
      if (!this.#entries.has(key))
        this.#add(key, '', { name: id, isTitled: false, ...stored.get(key)?.facts, unreadable });
    }
  }

  async #keptFacts(keys: readonly string[]): Promise<Map<string, SessionFacts>> {
    if (keys.length === 0) return new Map();
    const notes = await this.survey.context.store.kept.notes(keys, this.#onDamaged);
    return new Map([...notes].map(([key, { usage: _, ...facts }]) => [key, facts]));
  }

  #add(key: string, revision: string, facts: SessionFacts, original?: Original): Entry | undefined {
    const { kind, id } = parseSessionKey(key);
    // A forgotten session that goes on can start sub-agents that did not exist when it was forgotten.
    if (isSubagent({ facts }) && this.#isForgotten(localKey(kind, facts.parent?.id ?? ''))) return undefined;
    const entry = {
      key,
      kind,
      id,
      revision,
      facts,
      original,
      mark: this.#catalog.marks.get(key),
      kept: this.#catalog.kept?.get(key),
      excluded: this.#isExcluded(facts.cwd),
    };
    this.#entries.set(key, entry);
    return entry;
  }

  #isForgotten(key: string): boolean {
    return this.#catalog.marks.get(key)?.forgottenWith !== undefined;
  }
}
