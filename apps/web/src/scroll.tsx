import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { kept } from './kept.js';

interface Props {
  /** The position is kept under this. */
  id: string;
  /** A pane with a label is what the reader came for, and takes the focus. */
  label?: string;
  children?: ComponentChildren;
}

/** A pane that scrolls, and goes back to where it was left. */
export function Scroll({ id, label, children }: Props): VNode {
  const outer = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    const element = outer.current;
    if (!element) return;
    if (label) takeFocus(element);
    return keepScrollPosition(element, `scroll ${id}`);
  }, [id]);
  return (
    <section class="scroll" ref={outer} aria-label={label} tabIndex={label ? 0 : undefined}>
      <div>{children}</div>
    </section>
  );
}

function keepScrollPosition(element: HTMLElement, key: string): () => void {
  const wanted = (): number => kept.get<number>(key) ?? 0;
  // Content that is still loading, or hidden, is too short for the position, which must not be forgotten for that.
  let isWaiting = true;
  const observer = new ResizeObserver(() => {
    if (element.clientHeight === 0) isWaiting = true;
    else if (isWaiting) {
      element.scrollTop = wanted();
      isWaiting = element.scrollTop < wanted() - 1;
    }
  });
  function keep(): void {
    const isTooShort = element.scrollTop < wanted() - 1 && distanceToEnd(element) < 1;
    isWaiting = isTooShort;
    if (!isTooShort) kept.set(key, element.scrollTop);
  }
  element.scrollTop = wanted();
  for (const observed of [element, ...element.children]) observer.observe(observed);
  const stop = new AbortController();
  element.addEventListener('scroll', keep, stop);
  // A scroll is reported a frame late. By then a click may have hidden the pane, and its position with it.
  element.addEventListener('click', keep, { signal: stop.signal, capture: true });
  return () => {
    observer.disconnect();
    stop.abort();
  };
}

export function distanceToEnd({ scrollHeight, scrollTop, clientHeight }: HTMLElement): number {
  return scrollHeight - scrollTop - clientHeight;
}

/** Moves the focus there, unless someone is typing. */
export function takeFocus(element: HTMLElement | null): void {
  if (!document.activeElement?.matches('input, select')) element?.focus({ preventScroll: true });
}
