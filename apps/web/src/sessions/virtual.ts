import { elementScroll, observeElementOffset, observeElementRect, Virtualizer } from '@tanstack/virtual-core';
import type { RefObject } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { useRedraw } from '../redraw.js';

export const TYPICAL_HEIGHT = 130;

/** Says which of `count` rows are near the view, so that only those are in the document. */
export function useVirtualRows(
  scroller: RefObject<HTMLElement | null>,
  count: number,
): Virtualizer<HTMLElement, HTMLElement> {
  const redraw = useRedraw();
  const options = {
    count,
    getScrollElement: () => scroller.current,
    estimateSize: () => TYPICAL_HEIGHT,
    overscan: 6,
    paddingStart: 12,
    paddingEnd: 32,
    observeElementRect,
    observeElementOffset,
    scrollToFn: elementScroll,
    onChange: redraw,
  };
  const [virtualizer] = useState(() => new Virtualizer<HTMLElement, HTMLElement>(options));
  virtualizer.setOptions(options);
  useLayoutEffect(() => virtualizer._didMount(), []);
  useLayoutEffect(() => virtualizer._willUpdate());
  return virtualizer;
}
