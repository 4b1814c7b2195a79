import type { ReadCapability, Source } from '@confer/adapter-kit';
import { latestFirst } from '@confer/host';
import type { KeptState, Mark, SessionFacts } from '@confer/store';

/** Where an agent's own record of a session is. */
export interface Original {
  reader: ReadCapability;
  source: Source;
}

/** One session, as a command sees it. */
export interface Entry {
  key: string;
  kind: string;
  id: string;
  /** The agent's own id for a session that Confer launched. */
  nativeId?: string;
  /** The index is current for this session when it has the same revision. */
  revision: string;
  facts: SessionFacts;
  mark: Mark | undefined;
  /** Undefined once the agent's files are gone. */
  original: Original | undefined;
  kept: KeptState | undefined;
  /** Its directory is in the `exclude` setting. */
  excluded: boolean;
}

export function nameOf({ mark, facts }: Entry): string {
  return mark?.name ?? facts.name;
}

export function isArchived({ mark, facts }: Entry): boolean {
  return mark?.archived ?? facts.archived ?? false;
}

/** Whether Confer holds messages of it that the agent no longer has. */
export function isOnlyCopy({ original, kept }: Entry): boolean {
  return !original || kept?.exceedsSource === true;
}

export function isSubagent({ facts }: Pick<Entry, 'facts'>): boolean {
  return facts.parent?.relation === 'subagent';
}

export function newestFirst(a: Pick<Entry, 'key' | 'facts'>, b: Pick<Entry, 'key' | 'facts'>): number {
  return latestFirst(a.facts.updatedAt, b.facts.updatedAt) || (a.key < b.key ? -1 : 1);
}
