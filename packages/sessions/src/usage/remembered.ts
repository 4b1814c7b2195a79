// Adding up a history's calls takes several times as long as finding that no session has changed. So a report is
// saved beside the listing, which drops it with the first change.
import type { UsageInput, UsageOutput } from '@confer/protocol';
import type { ListingFilter } from '@confer/store';
import type { Context } from '../context.js';
import { ignoreUnavailable } from '../context.js';
import type { Refreshed } from '../listing/refresh.js';

/** Raise it when the same calls would give another report. */
const REPORT_VERSION = 1;
/** The version of the price package, which is too large to load for asking it. A test holds the two together. */
export const PRICES_VERSION = '0.1.13';

export interface RememberedReport {
  find(): Promise<UsageOutput | undefined>;
  save(report: UsageOutput): Promise<void>;
}

/** Undefined where the stored listing does not stand for the sessions as they are now. */
export function rememberedReport(
  context: Context,
  { state, unsaved, warnings }: Refreshed,
  input: UsageInput,
  filter: ListingFilter,
): RememberedReport | undefined {
  const reports = context.store.listing?.reports;
  if (!reports || !state || unsaved.length > 0 || warnings.length > 0) return undefined;
  const question = JSON.stringify([REPORT_VERSION, PRICES_VERSION, input, filter, localZone()]);
  return {
    find: () => reports.find(question),
    save: (report) => reports.save(question, report, state).catch(ignoreUnavailable),
  };
}

/** Tells one time zone from another by its offset in each month, as `Intl` is slow to start. */
function localZone(): number[] {
  const year = new Date().getFullYear();
  return Array.from({ length: 12 }, (_, month) => new Date(year, month, 15).getTimezoneOffset());
}
