import type { PlacedFault } from '@confer/protocol';
import type { Outline, PlayableFlow } from '../published/flow.js';

export interface CatalogEntry {
  flow: Outline;
  file: string;
  load(): PlayableFlow;
}

export interface Loaded {
  entries: CatalogEntry[];
  faults: PlacedFault[];
  /** Those that hold flows, or are meant to. */
  files: string[];
}

export function joined(parts: readonly Loaded[]): Loaded {
  return {
    entries: parts.flatMap(({ entries }) => entries),
    faults: parts.flatMap(({ faults }) => faults),
    files: parts.flatMap(({ files }) => files),
  };
}
