// How usage reads, alike in the terminal and on the page.
import type { Usage, UsageOutput } from '@confer/protocol';
import { count } from './text.js';

const NOT_SAVED = '-';
const MAX_MODELS_NAMED = 5;

/** With three digits that matter: 812, 4.20k, 13.1M. */
export function tokenText(tokens: number | null): string {
  if (tokens === null) return NOT_SAVED;
  const rounded = Number(tokens.toPrecision(3));
  const unit = Math.min(4, Math.floor(Math.log10(Math.max(1, rounded)) / 3));
  return unit === 0 ? String(tokens) : `${(rounded / 1000 ** unit).toPrecision(3)}${' kMBT'[unit]}`;
}

/** `~` marks an estimate, and `+` a cost that leaves calls out. */
export function costText({ cost, listPrice, unpriced }: Usage): string {
  if (cost === null) return NOT_SAVED;
  const dollars = cost.toFixed(cost > 0 && cost < 0.01 ? 4 : 2).replace(/\B(?=(\d{3})+\.)/g, ',');
  return `${listPrice > 0 ? '~' : ''}$${dollars}${unpriced > 0 ? '+' : ''}`;
}

export function usageLine(usage: Usage): string {
  const { input, cached, output, cost, listPrice } = usage;
  const parts: string[] = [];
  if (input !== null) parts.push(`${tokenText(input)} in${cached ? ` (${tokenText(cached)} cached)` : ''}`);
  if (output !== null) parts.push(`${tokenText(output)} out`);
  parts.push(cost === null ? 'cost not known' : `${costText(usage)}${listPrice > 0 ? ' at list price' : ''}`);
  return parts.join(', ');
}

/** What a report's figures rest on, and what they leave out. */
export function usageNotes({ total, unpricedModels, sessionsWithoutUsage }: UsageOutput): string[] {
  const notes: string[] = [];
  if (total.listPrice > 0) {
    const estimate = costText({ ...total, cost: total.listPrice, listPrice: 0, unpriced: 0 });
    notes.push(`~ ${estimate} is estimated at list price, and is not what a subscription charges`);
  }
  if (total.unpriced > 0) {
    const more = unpricedModels.length - MAX_MODELS_NAMED;
    const models = unpricedModels.slice(0, MAX_MODELS_NAMED).join(', ') + (more > 0 ? ` and ${more} more` : '');
    notes.push(`+ the cost of ${count(total.unpriced, 'call')} is not known${models && `: no price for ${models}`}`);
  }
  if (total.unsaved.input > 0) notes.push(`the tokens of ${count(total.unsaved.input, 'call')} were not saved`);
  if (sessionsWithoutUsage > 0) notes.push(`${count(sessionsWithoutUsage, 'session')} saved no usage`);
  return notes;
}
