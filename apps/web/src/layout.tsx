// The frame that sessions, workflows and flow runs share: a list, and beside it what is chosen.
import type { ComponentChildren, VNode } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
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
