// A revision names what a stored conversation was made from: `<pipeline>.<reader>/<the source's fingerprint>`.
// Whatever was stored under another revision is out of date.
import { MASKING_VERSION } from '@confer/masking';
import type { IndexState, KeptState } from '@confer/store';
import type { Entry, Original } from './entry.js';

/** Raise it when folding or the splitting of words changes. */
const FOLDING_VERSION = 2;
/** Both parts only ever rise, so a change to either has every session read again. */
export const PIPELINE_VERSION = FOLDING_VERSION + MASKING_VERSION;
const FROM_KEPT = 'kept/';

export function revisionOf({ reader, source }: Original): string {
  return `${PIPELINE_VERSION}.${reader.version}/${source.fingerprint}`;
}

/** The part of a revision that names the code. */
export function readerOf(revision: string): string {
  return revision.split('/', 1)[0] ?? '';
}

/** A checkpoint is of use only to the code that made it. */
export function sameReader(revision: string, other: string): boolean {
  return readerOf(revision) === readerOf(other);
}

export function sameSource(revision: string, other: string): boolean {
  return revision.slice(revision.indexOf('/')) === other.slice(other.indexOf('/'));
}

/** Whether today's folding and masking made it. */
export function isFromThisPipeline(revision: string): boolean {
  return revision.startsWith(`${PIPELINE_VERSION}.`) || revision.startsWith(`${FROM_KEPT}${PIPELINE_VERSION}/`);
}

/** The revision of a session whose original is gone. Where the index still equals the kept copy, it stays current. */
export function keptRevision({ revision }: KeptState): string {
  return isFromThisPipeline(revision) ? revision : `${FROM_KEPT}${PIPELINE_VERSION}/${revision}`;
}

export function isFromKept(revision: string): boolean {
  return revision.startsWith(FROM_KEPT);
}

/** Names one state of a kept copy, as `IndexState.basedOn` does. */
export function stampOf({ revision, total, characters }: KeptState | IndexState): string {
  return `${total}/${characters}/${revision}`;
}

/** Whether the index holds all that the kept copy does, but for what was taken back since. */
export function includesKept(indexed: IndexState, kept: KeptState | undefined): boolean {
  if (!kept) return true;
  const isMirror =
    indexed.revision === kept.revision && indexed.total === kept.total && indexed.characters === kept.characters;
  return isMirror || indexed.basedOn === stampOf(kept);
}

/** Whether the index can answer for a session. */
export function isCurrent(indexed: IndexState | undefined, entry: Entry): boolean {
  return indexed?.revision === entry.revision && includesKept(indexed, entry.kept);
}
