import { type ToolSet, toolSets } from '@confer/server';
import { usageError } from './command.js';

/** The sets that `--tools` names, in their usual order. */
export function toolSetsOf(given: readonly string[]): ToolSet[] {
  const named = given.flatMap((list) => list.toLowerCase().split(/[\s,]+/)).filter(Boolean);
  const unknown = named.find((name) => !toolSets.includes(name as ToolSet));
  if (unknown || named.length === 0) {
    throw usageError(`there is no tool set "${unknown ?? ''}"`, `the sets are ${toolSets.join(', ')}`);
  }
  return toolSets.filter((set) => named.includes(set));
}
