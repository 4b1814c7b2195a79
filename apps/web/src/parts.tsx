// The small pieces that every view is made of.

import type { ComponentChildren, VNode } from 'preact';
import type { Query } from './query.js';
import { link, setParams } from './route.js';
import { capitalized } from './wording.js';

export type Tone = 'accent' | 'good' | 'warn' | 'bad' | undefined;
type Children = { children?: ComponentChildren };

export function Badge({ tone, children }: Children & { tone?: Tone }): VNode {
  return (
    <span class="badge" data-tone={tone}>
      {children}
    </span>
  );
}

export function Notice({ title, children }: Children & { title: string }): VNode {
  return (
    <div class="notice">
      <h2>{title}</h2>
      {children}
    </div>
  );
}

/** Stands in for a result that has not come. */
export function Waiting({
  query: { error, retry },
  text = 'Loading…',
}: {
  query: Query<unknown>;
  text?: string;
}): VNode {
  if (!error)
    return (
      <p class="notice" role="status">
        {text}
      </p>
    );
  return (
    <div class="notice" role="alert">
      <h2>{capitalized(error.message)}</h2>
      {error.hint && <p>{error.hint.split('`').map((part, at) => (at % 2 ? <code key={at}>{part}</code> : part))}</p>}
      {error.candidates?.slice(0, 10).map(({ ref, name }) => (
        <a key={ref} href={link(['sessions', ref])}>
          {name} ({ref})
        </a>
      ))}
      {error.code !== 'ambiguous' && (
        <button type="button" onClick={retry}>
          Try again
        </button>
      )}
    </div>
  );
}

export function Row({
  href,
  title,
  isCurrent,
  children,
}: Children & { href: string; title: ComponentChildren; isCurrent: boolean }): VNode {
  return (
    <a class="row" href={href} aria-current={isCurrent || undefined}>
      <strong>{title}</strong>
      <span class="meta">{children}</span>
    </a>
  );
}

/** `options` gives the text for each value. */
export function Select({
  label,
  value,
  options,
  onChange,
}: {
  label: string;
  value: string;
  options: Record<string, string>;
  onChange(value: string): void;
}): VNode {
  return (
    <select aria-label={label} value={value} onChange={(event) => onChange(event.currentTarget.value)}>
      {Object.entries(options).map(([option, text]) => (
        <option key={option} value={option}>
          {text}
        </option>
      ))}
    </select>
  );
}

export function Footnotes({ notes }: { notes: readonly (string | false | undefined)[] }): VNode {
  return (
    <>
      {[...new Set(notes)].filter(Boolean).map((note) => (
        <p key={note} class="footnote">
          {note}
        </p>
      ))}
    </>
  );
}

/** Moves through the pages of a list, whose offset is the parameter `param` of the address. */
export function Pager({
  param = 'offset',
  offset,
  size,
  hasMore,
  children,
}: Children & { param?: string; offset: number; size: number; hasMore: boolean }): VNode | null {
  if (offset === 0 && !hasMore && !children) return null;
  return (
    <p class="footnote">
      {offset > 0 && (
        <button type="button" onClick={() => setParams({ [param]: Math.max(0, offset - size) })}>
          Previous
        </button>
      )}
      <span role="status">{children}</span>
      {hasMore && (
        <button type="button" onClick={() => setParams({ [param]: offset + size })}>
          Next
        </button>
      )}
    </p>
  );
}
