// Keeps the reader's place in a conversation. Rows change height as they load, so one scroll to a place would miss it.
// Instead the view is held on that place, through every redraw, until the reader moves it.
import type { ReadOutput } from '@confer/protocol';
import type { VirtualItem, Virtualizer } from '@tanstack/virtual-core';
import { kept } from '../kept.js';
import { distanceToEnd } from '../scroll.js';
import { findSpot, type Target } from './target.js';
import { TYPICAL_HEIGHT } from './virtual.js';

const NEAR_END_PIXELS = 60;
const MARGIN_PIXELS = 12;

/** So many pixels into this message. Unlike a scroll offset, it does not depend on the heights of those before. */
interface Place {
  index: number;
  offset: number;
}

export class PlaceKeeper {
  /** What lies below the view. */
  below: 'nothing' | 'more' | 'news' = 'nothing';
  #hold: Place | Target | 'end' | undefined;
  /** The scroll offset that holding has left. Any other is the reader's doing. */
  #heldTop = 0;
  #isAtEnd = false;
  /** What the place is kept under. */
  #keys: string[] = [];
  #session: ReadOutput | undefined;

  constructor(readonly rows: Virtualizer<HTMLElement, HTMLElement>) {
    // While a place is held, the virtualizer's own corrections would look like the reader's scrolling.
    rows.shouldAdjustScrollPositionOnItemSizeChange = (row) => this.#hold === undefined && this.#growsUpward(row);
  }

  /** Back and a reload return to where this entry of the history was left. True when it goes to the target. */
  arrive(reference: string, entry: string, target: Target | undefined): boolean {
    const ofEntry = `place ${entry}`;
    const ofSession = `place in ${reference}`;
    this.#keys = [ofEntry, ofSession];
    this.#isAtEnd = false;
    this.hold(kept.get<Place>(ofEntry) ?? target ?? kept.get<Place>(ofSession));
    return target !== undefined && this.#hold === target;
  }

  /** With nothing, it lets go. */
  hold(place?: Place | Target | 'end'): void {
    this.#hold = place;
    this.#heldTop = this.rows.scrollElement?.scrollTop ?? 0;
  }

  /** A reader who was at the end stays there as the session grows. Any other is told that there is more. */
  follow(session: ReadOutput): void {
    const earlier = this.#session;
    this.#session = session;
    if (!earlier || earlier === session) return;
    const hasGrown = (['total', 'updatedAt', 'bytes'] as const).some((field) => earlier[field] !== session[field]);
    if (this.#isAtEnd) this.hold('end');
    else if (hasGrown && this.#hold !== 'end') this.below = 'news';
  }

  /** To be called after each redraw and each scroll. */
  update(): void {
    const element = this.rows.scrollElement;
    if (!element) return;
    if (this.#hasReaderMoved(element)) this.hold();
    if (this.#hold !== undefined) {
      element.scrollTop = this.#topFor(this.#hold, element);
      this.#heldTop = element.scrollTop;
    }

    const isNearEnd = distanceToEnd(element) < NEAR_END_PIXELS;
    if (isNearEnd) this.below = 'nothing';
    else if (this.below === 'nothing') this.below = 'more';
    // Until the rows have their content, the view is only on its way to a held place.
    const isLoading = element.querySelector('[aria-busy=true]') !== null;
    this.#isAtEnd = isNearEnd && !isLoading;
    const row = this.rows.getVirtualItemForOffset(element.scrollTop);
    if (!row || (isLoading && this.#hold !== undefined)) return;
    for (const key of this.#keys) kept.set(key, { index: row.index, offset: element.scrollTop - row.start });
  }

  /** A row above the view must not push what is being read. One that reaches into it only may once it has loaded. */
  #growsUpward({ start, end, size }: VirtualItem): boolean {
    const top = this.rows.scrollOffset ?? 0;
    return end <= top + MARGIN_PIXELS || (start < top && size === TYPICAL_HEIGHT);
  }

  #hasReaderMoved(element: HTMLElement): boolean {
    const wasPushedUp = element.scrollTop < this.#heldTop && distanceToEnd(element) < 1;
    return Math.abs(element.scrollTop - this.#heldTop) > 1 && !wasPushedUp;
  }

  #topFor(hold: Place | Target | 'end', element: HTMLElement): number {
    const row = hold === 'end' ? undefined : this.rows.measurementsCache[hold.index];
    if (hold === 'end' || !row) return element.scrollHeight;
    // A row that has not loaded is short, and must stay in view if it is ever to load.
    if ('offset' in hold) return row.start + Math.min(hold.offset, row.size - 1);

    const drawn = element.querySelector(`[data-index="${hold.index}"]`);
    const spot = drawn && findSpot(drawn, hold);
    const depth = spot ? spot.getBoundingClientRect().top - drawn.getBoundingClientRect().top : 0;
    const isDeep = depth > element.clientHeight / 2;
    return isDeep ? row.start + depth - element.clientHeight / 3 : row.start - MARGIN_PIXELS;
  }
}
