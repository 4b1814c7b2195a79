// A refresh makes the listing current, and touches only what differs. A row depends on its own source, and on the
// basis: what all rows share, such as the user's marks and the kept copies. While the basis is the same, only the
// sources whose revision has changed are looked at. With another basis, all rows are worked out again.
import { setImmediate } from 'node:timers/promises';
import { hashText } from '@confer/adapter-kit';
import { type Listing, type ListingQueries, type ListingState, parseSessionKey, type Store } from '@confer/store';
import { type Catalog, loadCatalog } from '../catalog/load.js';
import { PIPELINE_VERSION } from '../catalog/revision.js';
import { Survey } from '../catalog/survey.js';
import type { Context } from '../context.js';
import { ignoreUnavailable } from '../context.js';
import { excludedFolders } from '../exclusion.js';
import { overlay } from './overlay.js';
import { rowsOf, storable } from './rows.js';
import { findChanged, stampsOf } from './stamps.js';

/** No listing is made on this basis, so the next refresh starts over. */
const NO_BASIS = '';

export interface Refreshed {
  survey: Survey;
  /** This machine's sessions as they are now. */
  sessions: ListingQueries;
  /** Undefined when the stored listing is of no use. */
  state: ListingState | undefined;
  /** The keys of the changed rows that could not be saved. */
  unsaved: readonly string[];
  warnings: string[];
}

/** A finished refresh is held this long for the requests that were already waiting when it started. */
const HELD_MS = 5000;

const upcoming = new WeakMap<Store, Promise<Refreshed>>();
const latest = new WeakMap<Store, { startedAt: number; refreshed: Refreshed }>();

/** Operations that come in together share one refresh. It starts after all of them, so it is current for each. */
export function refresh(context: Context): Promise<Refreshed> {
  const survey = new Survey(context);
  const { store } = context;
  async function start(): Promise<Refreshed> {
    await setImmediate();
    upcoming.delete(store);
    const held = { startedAt: Date.now(), refreshed: await catchUp(survey) };
    if (context.receivedAt !== undefined) {
      latest.set(store, held);
      setTimeout(() => latest.get(store) === held && latest.delete(store), HELD_MS).unref();
    }
    return held.refreshed;
  }
  const next = upcoming.get(store) ?? start();
  upcoming.set(store, next);
  return next;
}

/** `refresh`, unless the request has waited in a queue, and one has started since it came in. */
export async function refreshUnlessDone(context: Context): Promise<Refreshed> {
  const { store, receivedAt = Infinity } = context;
  const held = latest.get(store);
  if (!held || held.startedAt <= receivedAt) return refresh(context);
  const isIntact = (await store.listing?.state())?.edition === held.refreshed.state?.edition;
  return isIntact ? held.refreshed : refresh(context);
}

export async function basisOf(survey: Survey, listing: Listing): Promise<string> {
  const { context } = survey;
  const shared = [
    PIPELINE_VERSION,
    context.adapters.map(({ kind }) => kind),
    excludedFolders(context),
    context.config.keep,
    [...(await survey.marks())],
    await survey.launched(),
  ];
  return `${hashText(JSON.stringify(shared))} ${await listing.keptStamp()}`;
}

async function catchUp(survey: Survey): Promise<Refreshed> {
  const { adapters, store } = survey.context;
  const { listing } = store;
  if (!listing) return rebuild(survey, NO_BASIS, {});

  // A store's own stamp is taken before it is listed, so that a change meanwhile shows next time.
  const stamps: ListingState['stamps'] = {};
  for (const adapter of adapters) stamps[adapter.kind] = await stampsOf(survey, adapter);
  const basis = await basisOf(survey, listing);
  const state = await listing.state();
  if (state?.basis !== basis) return rebuild(survey, basis, stamps);

  const changed: string[] = [];
  for (const adapter of adapters) {
    const compared = { before: state.stamps[adapter.kind], now: stamps[adapter.kind] ?? {} };
    for (const key of await findChanged(survey, listing, adapter, compared)) changed.push(key);
  }
  const catalog = changed.length > 0 ? await loadCatalog(survey, changed) : undefined;
  if (catalog && hasKeptTrouble(catalog)) return rebuild(survey, basis, stamps);

  const rows = catalog ? rowsOf(catalog) : [];
  const trusted = await trustedStamps(survey, stamps, catalog);
  const hasNews = rows.length > 0 || JSON.stringify(trusted) !== JSON.stringify(state.stamps);
  const isSaved =
    !hasNews || (await listing.update(rows.map(storable), { basis, stamps: trusted }).catch(ignoreUnavailable));
  return {
    survey,
    sessions: isSaved ? listing : overlay(listing, rows),
    state: isSaved ? { ...state, stamps: trusted } : state,
    unsaved: isSaved ? [] : changed,
    warnings: [...survey.warnings, ...(catalog?.warnings ?? [])],
  };
}

async function rebuild(survey: Survey, basis: string, stamps: ListingState['stamps']): Promise<Refreshed> {
  const { listing } = survey.context.store;
  const catalog = await loadCatalog(survey);
  const rows = rowsOf(catalog);
  // No file is created until there is a session that may be stored.
  const isWorthSaving = catalog.entries.some(({ excluded }) => !excluded) || (await listing?.state()) !== undefined;
  // Trouble with the kept copies is told by every command until it is mended.
  const saved = {
    basis: hasKeptTrouble(catalog) ? NO_BASIS : basis,
    stamps: await trustedStamps(survey, stamps, catalog),
  };
  const state = isWorthSaving ? await listing?.replace(rows.map(storable), saved).catch(ignoreUnavailable) : undefined;
  return {
    survey,
    sessions: overlay(undefined, rows),
    state,
    unsaved: [],
    warnings: [...survey.warnings, ...catalog.warnings],
  };
}

function hasKeptTrouble({ keptFailure, damaged }: Catalog): boolean {
  return keptFailure !== undefined || damaged.size > 0;
}

/** A store that could not be read whole is listed again next time, though it looks the same. */
async function trustedStamps(
  survey: Survey,
  stamps: ListingState['stamps'],
  catalog: Catalog | undefined,
): Promise<ListingState['stamps']> {
  const trusted = { ...stamps };
  for (const adapter of survey.context.adapters.filter(({ kind }) => survey.hasDiscovered(kind))) {
    const { problems } = await survey.discover(adapter);
    const hasFailed = [...(catalog?.failed ?? [])].some((key) => parseSessionKey(key).kind === adapter.kind);
    if (problems.length > 0 || hasFailed) delete trusted[adapter.kind];
  }
  return trusted;
}
