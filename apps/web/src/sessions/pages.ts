import type { Message, ReadOutput } from '@confer/protocol';
import { useEffect, useRef } from 'preact/hooks';
import QuickLRU from 'quick-lru';
import { call, type Failure } from '../api.js';
import { useRedraw } from '../redraw.js';

const PAGE = 100;
export const MAX_TOKENS = 3_000_000;
const MAX_PAGES_HELD = 30;
const READ_AHEAD = 25;
/** Pages that a dragged scroll bar only flies past are not fetched. */
const SETTLE_MS = 30;

const pageWith = (index: number): number => Math.floor(index / PAGE);

interface Page {
  /** The state of the session that it was asked for under. */
  head: ReadOutput;
  messages: Map<number, Message>;
}

/** Loads the messages from `first` to `last`. After a change, the old ones show until the new ones have come. */
export function useMessages(
  reference: string,
  head: ReadOutput,
  first: number,
  last: number,
): { at(index: number): Message | undefined; error?: Failure; retry(): void } {
  const { current: state } = useRef({
    pages: new QuickLRU<number, Page>({ maxSize: MAX_PAGES_HELD }),
    error: undefined as Failure | undefined,
    tries: 0,
  });
  const redraw = useRedraw();
  const from = pageWith(Math.max(0, first - READ_AHEAD));
  const to = pageWith(Math.min(head.total - 1, last + READ_AHEAD));

  async function load(number: number): Promise<void> {
    const page = { head, messages: state.pages.get(number)?.messages ?? new Map<number, Message>() };
    state.pages.set(number, page);
    const end = (number + 1) * PAGE;
    let start: number | undefined = number * PAGE;
    try {
      // Very long messages take several reads. A newer load of the same page ends this one.
      while (start !== undefined && state.pages.get(number) === page) {
        const result: ReadOutput = await call('readSession', { session: reference, start, end, maxTokens: MAX_TOKENS });
        for (const message of result.messages) page.messages.set(message.index, message);
        start = result.omitted?.[0];
      }
      state.error = undefined;
    } catch (error) {
      state.pages.delete(number);
      state.error = error as Failure;
    }
    redraw();
  }

  useEffect(() => {
    const timer = setTimeout(() => {
      for (let number = from; number <= to; number++) {
        if (state.pages.get(number)?.head !== head) void load(number);
      }
    }, SETTLE_MS);
    return () => clearTimeout(timer);
  }, [head, from, to, state.tries]);

  return {
    at: (index) => state.pages.get(pageWith(index))?.messages.get(index),
    error: state.error,
    retry() {
      state.tries++;
      redraw();
    },
  };
}
