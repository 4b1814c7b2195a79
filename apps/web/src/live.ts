// One stream of changes for the whole page. EventSource cannot send a token, so it is read with fetch.
// Each new connection begins with a refresh of all that is shown. That makes up for whatever was missed, and clears
// the errors from while the server was away.
import { createParser } from 'eventsource-parser';
import { useEffect, useState } from 'preact/hooks';
import { request } from './api.js';

const RETRY_MS = 1500;
/** The server writes every 10 s. A connection that died, as in sleep, gives no other sign than silence. */
const SILENCE_MS = 25_000;
/** A burst of changes causes one refresh. */
const SETTLE_MS = 200;

export type Connection = 'connecting' | 'live' | 'lost';

const listeners = new Set<(type: string, id?: string) => void>();

/** Keeps the stream open while the page shows. */
export function useLiveConnection(): Connection {
  const [connection, setConnection] = useState<Connection>('connecting');
  useEffect(() => {
    let stop = new AbortController();
    async function keepListening({ signal }: AbortController): Promise<void> {
      while (!signal.aborted) {
        await listen(signal, () => setConnection('live')).catch(() => undefined);
        if (!signal.aborted) setConnection('lost');
        await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      }
    }
    // A browser has six connections for a server, so a hidden tab gives its one up.
    function follow(): void {
      stop.abort();
      stop = new AbortController();
      setConnection('connecting');
      if (!document.hidden) void keepListening(stop);
    }
    follow();
    document.addEventListener('visibilitychange', follow);
    return () => {
      stop.abort();
      document.removeEventListener('visibilitychange', follow);
    };
  }, []);
  return connection;
}

/** Reads one connection to its end. */
async function listen(stop: AbortSignal, onOpen: () => void): Promise<void> {
  const silence = new AbortController();
  let timer = setTimeout(() => silence.abort(), SILENCE_MS);
  let isOpen = false;
  const parser = createParser({
    onEvent({ event = '', data }) {
      clearTimeout(timer);
      timer = setTimeout(() => silence.abort(), SILENCE_MS);
      if (!isOpen) onOpen();
      for (const listener of listeners) listener(isOpen ? event : 'refresh', JSON.parse(data).id);
      isOpen = true;
    },
  });
  try {
    const response = await request('events', { signal: AbortSignal.any([stop, silence.signal]) });
    if (!response.ok) return;
    await response.body?.pipeThrough(new TextDecoderStream()).pipeTo(new WritableStream({ write: parser.feed }));
  } finally {
    clearTimeout(timer);
  }
}

/** A number that rises when something of this type, or this one thing, has changed. */
export function useChanges(
  type: 'session' | 'workflow' | 'flow' | 'refresh',
  id?: string,
  settleMs = SETTLE_MS,
): number {
  const [count, setCount] = useState(0);
  useEffect(() => {
    let isSettling = false;
    const rise = (): void => {
      isSettling = false;
      setCount((earlier) => earlier + 1);
    };
    function listener(changedType: string, changedId?: string): void {
      if (isSettling || changedType !== type || (id !== undefined && id !== changedId)) return;
      isSettling = true;
      setTimeout(rise, settleMs);
    }
    listeners.add(listener);
    // A change that is still settling is not cancelled, or it would be lost when `id` becomes known.
    return () => listeners.delete(listener);
  }, [type, id]);
  return count;
}
