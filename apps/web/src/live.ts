// One stream of changes for the whole page. EventSource cannot send a token, so it is read with fetch.
import { createParser } from 'eventsource-parser';
import { useEffect, useState } from 'preact/hooks';
import { authorization } from './api.js';

const RETRY_MS = 1500;
/** A burst of changes causes one refresh. */
const SETTLE_MS = 200;

const listeners = new Set<(type: string, id: string) => void>();

/** Keeps the stream open while the page shows, and says whether it is. */
export function useLiveConnection(): boolean {
  const [isOn, setOn] = useState(false);
  useEffect(() => {
    let [stop, cursor] = [new AbortController(), ''];
    async function listen({ signal }: AbortController): Promise<void> {
      while (!signal.aborted) {
        const parser = createParser({
          onEvent({ event = '', data, id }) {
            cursor = id ?? cursor;
            setOn(true);
            for (const listener of listeners) listener(event, JSON.parse(data).id);
          },
        });
        try {
          const response = await fetch('v1/events', {
            headers: { ...authorization(), 'last-event-id': cursor },
            signal,
          });
          const reader = response.ok ? response.body?.pipeThrough(new TextDecoderStream()).getReader() : undefined;
          for (let piece = await reader?.read(); piece?.value; piece = await reader?.read()) parser.feed(piece.value);
        } catch {
          // Tried again below.
        }
        if (!signal.aborted) setOn(false);
        await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      }
    }
    // A browser has six connections for a server, so a hidden tab gives its one up.
    function follow(): void {
      stop.abort();
      stop = new AbortController();
      if (!document.hidden) void listen(stop);
    }
    follow();
    document.addEventListener('visibilitychange', follow);
    return () => {
      stop.abort();
      document.removeEventListener('visibilitychange', follow);
    };
  }, []);
  return isOn;
}

/** A number that rises when something of this type, or this one thing, has changed. */
export function useChanges(type: string | undefined, id?: string): number {
  const [count, setCount] = useState(0);
  useEffect(() => {
    let timer: number | undefined;
    function listener(changedType: string, changedId: string): void {
      if (changedType !== type || (id ?? changedId) !== changedId) return;
      timer ??= window.setTimeout(() => {
        timer = undefined;
        setCount((earlier) => earlier + 1);
      }, SETTLE_MS);
    }
    listeners.add(listener);
    return () => {
      clearTimeout(timer);
      listeners.delete(listener);
    };
  }, [type, id]);
  return count;
}
