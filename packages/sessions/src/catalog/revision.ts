import { MASKING_VERSION } from '@confer/masking';
import type { KeptState } from '@confer/store';
import type { Original } from './entry.js';

/** Raise it when folding or the splitting of words changes. */
const FOLDING_VERSION = 1;
/** Both parts only ever rise, so a change to either has every session read again. */
const PIPELINE_VERSION = FOLDING_VERSION + MASKING_VERSION;
const FROM_KEPT = 'kept/';

/** Names the state of a source together with the code that reads it. */
export function revisionOf({ reader, source }: Original): string {
  return `${PIPELINE_VERSION}.${reader.version}/${source.fingerprint}`;
}

/** A checkpoint is of use only to the code that made it. */
export function sameReader(revision: string, other: string): boolean {
  return revision.split('/', 1)[0] === other.split('/', 1)[0];
}

/** The revision of a session whose original is gone. Where the index still equals the kept copy, it stays current. */
export function keptRevision({ revision, exceedsSource }: KeptState): string {
  const isCurrent = !exceedsSource && revision.startsWith(`${PIPELINE_VERSION}.`);
  return isCurrent ? revision : `${FROM_KEPT}${PIPELINE_VERSION}/${revision}`;
}

export function isFromKept(revision: string): boolean {
  return revision.startsWith(FROM_KEPT);
}
