// The frame that sessions, workflows and flow runs share: a list, and beside it what is chosen.
import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { kept } from './kept.js';
import { link } from './route.js';

type Children = { children?: ComponentChildren };

/** A narrow screen shows one of the two. */
export function Split({
  label,
  side,
  isOpen,
  children,
}: Children & { label: string; side: VNode; isOpen: boolean }): VNode {
  return (
    <div class="split" data-open={String(isOpen)}>
      <aside class="side" aria-label={label} onKeyDown={moveInList}>
        {side}
      </aside>
      <main class="detail" onKeyDown={returnToList}>
        {children}
      </main>
    </div>
  );
}

export function Heading({
  title,
  back,
  tabs,
  children,
}: Children & { title: string; back: string; tabs?: VNode }): VNode {
  useTitle(title);
  return (
    <header class="heading">
      <a class="back" href={link([back])} aria-label="Back to the list">
        ←
      </a>
      <h1 title={title}>{title}</h1>
      {tabs}
      <div class="meta">{children}</div>
    </header>
  );
}

/** `parts` gives, by label, what follows `path` in the address. The first is shown unless another is `current`. */
export function Tabs({
  label,
  path,
  parts,
  current,
}: {
  label: string;
  path: string[];
  parts: Record<string, string>;
  current?: string;
}): VNode {
  const shown = Object.values(parts).find((part) => part === current) ?? '';
  return (
    <nav class="tabs" aria-label={label}>
      {Object.entries(parts).map(([name, part]) => (
        <a key={name} href={link(part ? [...path, part] : path)} aria-current={part === shown ? 'page' : undefined}>
          {name}
        </a>
      ))}
    </nav>
  );
}

export function useTitle(title: string): void {
  useLayoutEffect(() => {
    document.title = `${title} · Confer`;
    return () => {
      document.title = 'Confer';
    };
  }, [title]);
}

/** Scrolls, and goes back to where it was under this id. One with a label is what the reader came for, and takes the focus. */
export function Scroll({ id, label, children }: Children & { id: string; label?: string }): VNode {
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
  function onScroll(): void {
    if (element.scrollTop < wanted() - 1 && distanceToEnd(element) < 1) isWaiting = true;
    else {
      isWaiting = false;
      kept.set(key, element.scrollTop);
    }
  }
  element.scrollTop = wanted();
  for (const observed of [element, ...element.children]) observer.observe(observed);
  element.addEventListener('scroll', onScroll);
  return () => {
    observer.disconnect();
    element.removeEventListener('scroll', onScroll);
  };
}

export function distanceToEnd({ scrollHeight, scrollTop, clientHeight }: HTMLElement): number {
  return scrollHeight - scrollTop - clientHeight;
}

/** But not from someone who is typing. */
export function takeFocus(element: HTMLElement | null): void {
  if (!document.activeElement?.matches('input, select')) element?.focus({ preventScroll: true });
}

/** The arrow keys go from the search field down through the results. */
function moveInList(event: KeyboardEvent): void {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  const stops = [...(event.currentTarget as HTMLElement).querySelectorAll<HTMLElement>('[type=search], .rows a')];
  const at = stops.indexOf(event.target as HTMLElement);
  if (!step || at < 0) return;
  event.preventDefault();
  stops[at + step]?.focus();
}

function returnToList({ key }: KeyboardEvent): void {
  if (key !== 'Escape') return;
  const row = document.querySelector<HTMLElement>('.side [aria-current]');
  (row ?? document.querySelector<HTMLElement>('.side :is(input, a)'))?.focus();
}
