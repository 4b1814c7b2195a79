// A sender keeps no record of what it has pushed. It leaves a mark with each session, which the server only hands back:
// a digest of the reader, one of the session's state, the stamp of the home that wrote it, and a suffix if the server
// holds messages that the sender lacks. The mark is empty while a push is unfinished.
import { createHash } from 'node:crypto';

const EXCEEDING = '-exceeds';
export const STAMP_LENGTH = 12;
/** After the two digests. A mark from an earlier release has none. */
const STAMP = /^.{41}_([\da-f]{12})/;

export function digestOf(value: unknown): string {
  return createHash('sha256').update(JSON.stringify(value)).digest('base64url').slice(0, 32);
}

export function revisionMark(reader: string, state: unknown): string {
  return `${readerMark(reader)}${digestOf(state)}`;
}

export function withStamp(mark: string, stamp: string): string {
  return `${mark}_${stamp}`;
}

export function stampIn(mark: string): string | undefined {
  return STAMP.exec(mark)?.[1];
}

export function asExceeding(mark: string): string {
  return `${mark}${EXCEEDING}`;
}

export function isExceeding(mark: string): boolean {
  return mark.endsWith(EXCEEDING);
}

/** Whether the server holds just what another version of the reader made of the source. */
export function isFromOtherReader(mark: string, reader: string): boolean {
  return mark !== '' && !isExceeding(mark) && !mark.startsWith(readerMark(reader));
}

function readerMark(reader: string): string {
  return `${digestOf(reader).slice(0, 8)}-`;
}
