import type { Message, ReadOutput } from '@confer/protocol';
import { useEffect, useReducer, useRef } from 'preact/hooks';
import QuickLRU from 'quick-lru';
import { call, type Failure } from '../api.js';

const PAGE = 100;
export const MAX_TOKENS = 3_000_000;
const MAX_PAGES_HELD = 30;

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
  const [, redraw] = useReducer((turn: number) => turn + 1, 0);
  const [from, to] = [Math.max(0, first - PAGE / 4), Math.min(head.total - 1, last + PAGE / 4)].map((index) =>
    Math.floor(index / PAGE),
  ) as [number, number];

  async function load(number: number): Promise<void> {
    const page = { head, messages: state.pages.get(number)?.messages ?? new Map<number, Message>() };
    state.pages.set(number, page);
    try {
      for (let start: number | undefined = number * PAGE; start !== undefined && state.pages.get(number) === page; ) {
        const result: ReadOutput = await call('readSession', {
          session: reference,
          start,
          end: (number + 1) * PAGE,
          maxTokens: MAX_TOKENS,
        });
        for (const message of result.messages) page.messages.set(message.index, message);
        start = result.omitted?.[0];
      }
      state.error = undefined;
    } catch (error) {
      state.pages.delete(number);
      state.error = error as Failure;
    }
    redraw(undefined);
  }

  useEffect(() => {
    // Pages that a dragged scroll bar only flies past are not fetched.
    const timer = setTimeout(() => {
      for (let number = from; number <= to; number++) if (state.pages.get(number)?.head !== head) void load(number);
    }, 30);
    return () => clearTimeout(timer);
  }, [head, from, to, state.tries]);

  return {
    at: (index) => state.pages.get(Math.floor(index / PAGE))?.messages.get(index),
    error: state.error,
    retry() {
      state.tries++;
      redraw(undefined);
    },
  };
}
