// List prices come with the price package, and nothing is fetched. Asking it takes far longer than a sum, and a
// history has a great many calls. So it is asked once for each model and period, and its rates are applied here.
import type { SavedCall } from '@confer/protocol';
import { calcPrice, type ModelPrice } from '@pydantic/genai-prices';
import { CALL } from './call.js';

const MILLION = 1e6;
const [HALF_HOUR, DAY] = [1800, 86_400];

/** In US dollars, or undefined when the counts or the rates that it would take are missing. */
export type Pricer = (call: SavedCall, seconds: number) => number | undefined;

/** Undefined for a model whose price is not known. */
export function pricerFor(model: string): Pricer | undefined {
  // Routers put the maker in front, and claude its context size behind.
  const names = [model, model.replace(/^.*\/|\[.*\]$/g, '')];
  const name = names.find((candidate) => calcPrice({}, candidate));
  const known = name === undefined ? undefined : calcPrice({}, name)?.model.prices;
  if (name === undefined || !known) return undefined;

  const constraints = Array.isArray(known) ? known.flatMap(({ constraint }) => constraint ?? []) : [];
  const changes = constraints.flatMap((each) => (each.type === 'start_date' ? Date.parse(each.start_date) / 1000 : []));
  const variesByHour = constraints.length > changes.length;
  const ratesByPeriod = new Map<number, ModelPrice>();

  return (call, seconds) => {
    const timeOfDay = variesByHour ? Math.floor((seconds % DAY) / HALF_HOUR) : 0;
    let period = timeOfDay;
    for (const change of changes) if (change <= seconds) period += DAY / HALF_HOUR;
    let rates = ratesByPeriod.get(period);
    if (!rates) {
      rates = calcPrice({}, name, { timestamp: new Date(seconds * 1000) })?.model_price ?? {};
      ratesByPeriod.set(period, rates);
    }
    return priceOf(call, rates);
  };
}

function priceOf(call: SavedCall, rates: ModelPrice): number | undefined {
  const input = call[CALL.input];
  const output = call[CALL.output];
  if (input === null || output === null) return undefined;
  const cached = Math.min(call[CALL.cached] ?? 0, input);
  const written = call[CALL.cacheWrite] ?? 0;
  const writtenLong = Math.min(call[CALL.longCacheWrite] ?? 0, written);
  // A long context costs more. A sum of calls does not show that any of them had one.
  const context = call[CALL.isTotal] ? 0 : input + written;

  const inputRate = rateAt(rates.input_mtok, context);
  const outputRate = rateAt(rates.output_mtok, context);
  if (inputRate === undefined || outputRate === undefined) return undefined;
  const writeRate = rateAt(rates.cache_write_mtok, context) ?? inputRate;
  const perMillion =
    (input - cached) * inputRate +
    cached * (rateAt(rates.cache_read_mtok, context) ?? inputRate) +
    (written - writtenLong) * writeRate +
    writtenLong * (rateAt(rates.cache_write_1h_mtok, context) ?? writeRate) +
    output * outputRate;
  return perMillion / MILLION;
}

function rateAt(rate: ModelPrice[string], context: number): number | undefined {
  if (typeof rate !== 'object') return rate;
  return rate.tiers.findLast(({ start }) => context > start)?.price ?? rate.base;
}
