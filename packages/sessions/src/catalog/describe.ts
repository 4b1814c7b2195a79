import { oneLine, shorten } from '@confer/host';
import { maskSecrets } from '@confer/masking';
import type { Facts, Json } from '@confer/protocol';
import { continuedSessionId } from '@confer/protocol/internal';
import type { Bookmark, CatalogEntry, SessionFacts } from '@confer/store';
import { maskFacts } from '../conversation/kept.js';
import type { Original } from './entry.js';
import { revisionOf, sameReader } from './revision.js';

const MAX_TITLE_LENGTH = 200;
const MAX_FAILURE_LENGTH = 300;
const MAX_PROMPT_NAME_LENGTH = 60;
/** Enough of a prompt to hold the whole of any secret that starts within the name. */
const MASKED_PROMPT_LENGTH = 32 * 1024;

export const UNTITLED: SessionFacts = { name: '(untitled)', isTitled: false };

export type Described = CatalogEntry & { checkpoint?: Json };

export async function describe(key: string, original: Original, earlier: Partial<Bookmark>): Promise<Described> {
  const revision = revisionOf(original);
  const checkpoint = sameReader(earlier.revision ?? '', revision) ? earlier.checkpoint : undefined;
  const description = await original.reader.describe(original.source, checkpoint);
  return { key, revision, facts: description ? settle(description.facts) : null, checkpoint: description?.checkpoint };
}

/** A source that has lost its start or its end no longer tells what the kept copy still knows. */
export function withKeptFacts(facts: SessionFacts, kept: SessionFacts): SessionFacts {
  const { name, isTitled, cwd, createdAt, updatedAt, parent } = maskFacts(kept);
  const merged = { ...facts, cwd: facts.cwd ?? cwd };
  if (updatedAt && updatedAt > (facts.updatedAt ?? '')) merged.updatedAt = updatedAt;

  const startsLater = createdAt !== undefined && (facts.createdAt === undefined || facts.createdAt > createdAt);
  if (startsLater) Object.assign(merged, { createdAt, parent: facts.parent ?? parent });
  const lostItsName = startsLater || facts.name === UNTITLED.name;
  if (lostItsName && !facts.isTitled) Object.assign(merged, { name, isTitled });
  return merged;
}

function settle({ name, title, firstPrompt, cwd, branch, stopped, ...rest }: Facts): SessionFacts {
  const titled = tidy(name, MAX_TITLE_LENGTH) || tidy(title, MAX_TITLE_LENGTH);
  return {
    ...rest,
    cwd: cwd ? maskSecrets(cwd.toWellFormed()) : undefined,
    name: titled || tidy(firstPrompt, MAX_PROMPT_NAME_LENGTH) || UNTITLED.name,
    isTitled: titled !== '',
    continuedFromId: tidy(continuedSessionId(firstPrompt), MAX_TITLE_LENGTH) || undefined,
    branch: tidy(branch, MAX_TITLE_LENGTH) || undefined,
    stopped: stopped && { reason: stopped.reason, message: tidy(stopped.message, MAX_FAILURE_LENGTH) },
  };
}

// Masked before it is shortened, as half a secret is no longer recognised.
function tidy(text = '', length: number): string {
  return shorten(oneLine(maskSecrets(text.trim().slice(0, MASKED_PROMPT_LENGTH).toWellFormed())), length);
}
