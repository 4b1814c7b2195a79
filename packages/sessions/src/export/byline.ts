import { count, oneLine } from '@confer/host';
import type { Transcript } from '@confer/protocol';

/** The facts under an exported conversation's title. */
export function byline({ kind, sessionId, cwd, total, range: [start, end] }: Transcript): string {
  const extent = end - start === total ? count(total, 'message') : `${end - start} of ${count(total, 'message')}`;
  return oneLine([kind, sessionId, cwd, extent].filter(Boolean).join(' · '));
}

export function readableTime(timestamp: string | null): string {
  return timestamp ? `${timestamp.slice(0, 10)} ${timestamp.slice(11, 16)} UTC` : '';
}
