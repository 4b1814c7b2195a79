// The small pieces that every view is made of.

import { escapeRegExp } from '@confer/host/pure';
import type { Session } from '@confer/protocol';
import type { ComponentChildren, VNode } from 'preact';
import type { Query } from './query.js';
import { link } from './route.js';

export type Tone = 'accent' | 'good' | 'warn' | 'bad' | undefined;
type Children = { children?: ComponentChildren };

const AGES: [number, Intl.RelativeTimeFormatUnit][] = [
  [86_400, 'day'],
  [3600, 'hour'],
  [60, 'minute'],
];
const relative = new Intl.RelativeTimeFormat('en', { numeric: 'auto', style: 'short' });
const [day, moment] = [{ dateStyle: 'medium' } as const, { dateStyle: 'medium', timeStyle: 'short' } as const].map(
  (style) => new Intl.DateTimeFormat(undefined, style),
) as [Intl.DateTimeFormat, Intl.DateTimeFormat];

export function Badge({ tone, children }: Children & { tone?: Tone }): VNode {
  return (
    <span class="badge" data-tone={tone}>
      {children}
    </span>
  );
}

export function Time({ at, exact }: { at: string | null; exact?: boolean }): VNode | null {
  const date = new Date(at ?? '');
  if (!at || Number.isNaN(date.getTime())) return null;
  const seconds = (Date.now() - date.getTime()) / 1000;
  const [size, unit] = AGES.find(([length]) => seconds >= length) ?? [];
  const recent = size && unit ? relative.format(-Math.floor(seconds / size), unit) : 'just now';
  const short = seconds > 7 * 86_400 || seconds < -60 ? day.format(date) : recent;
  return (
    <time dateTime={at} title={at}>
      {exact ? moment.format(date) : short}
    </time>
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
      <h2>{error.message.replace(/^./, (letter) => letter.toUpperCase())}</h2>
      {error.hint && <p>{error.hint.split('`').map((part, at) => (at % 2 ? <code key={at}>{part}</code> : part))}</p>}
      {error.candidates?.slice(0, 10).map(({ ref, name }) => (
        <a key={ref} href={link(['sessions', ref])}>
          {name} ({ref})
        </a>
      ))}
      <button type="button" onClick={retry}>
        Try again
      </button>
    </div>
  );
}

/** A list beside what is chosen in it. A narrow screen shows one of the two. */
export function Split({
  label,
  side,
  isOpen,
  children,
}: Children & { label: string; side: VNode; isOpen: boolean }): VNode {
  return (
    <div class="split" data-open={String(isOpen)}>
      <aside class="side" aria-label={label} onKeyDown={moveFocus}>
        {side}
      </aside>
      <main class="detail">{children}</main>
    </div>
  );
}

export function Heading({
  title,
  back,
  tabs,
  children,
}: Children & { title: string; back: string; tabs?: VNode }): VNode {
  return (
    <header class="heading">
      <a class="back" href={link([back])} aria-label="Back to the list">
        ←
      </a>
      <div>
        <h1 title={title}>{title}</h1>
        <div class="meta">{children}</div>
      </div>
      {tabs}
    </header>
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

export function SessionFacts({ session, isLong }: { session: Session; isLong?: boolean }): VNode {
  const { kind, cwd, remote, owner, machine, archived, kept, relation, updatedAt, stopped } = session;
  return (
    <>
      <Badge tone="accent">{kind}</Badge>
      {relation && <Badge>{relation}</Badge>}
      {archived && <Badge>archived</Badge>}
      {kept && <Badge tone="warn">kept</Badge>}
      {stopped && <Badge tone="warn">{stopped.reason === 'limit' ? 'hit a limit' : 'ended on an error'}</Badge>}
      {cwd && <span title={cwd}>{isLong ? cwd : cwd.split(/[\\/]/).at(-1)}</span>}
      {remote && (
        <span>
          {owner} on {machine}
        </span>
      )}
      <Time at={updatedAt} />
    </>
  );
}

export function Marked({ text, marks }: { text: string; marks: readonly string[] }): VNode {
  const pattern = marks
    .filter(Boolean)
    .toSorted((a, b) => b.length - a.length)
    .map(escapeRegExp);
  const pieces = pattern.length > 0 ? text.split(new RegExp(`(${pattern.join('|')})`, 'i')) : [text];
  return <>{pieces.map((piece, at) => (at % 2 ? <mark key={at}>{piece}</mark> : piece))}</>;
}

export function plural(amount: number, noun: string): string {
  return `${amount.toLocaleString('en')} ${noun}${amount === 1 ? '' : 's'}`;
}

/** The arrow keys go from the search field down through the results. */
function moveFocus(event: KeyboardEvent): void {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  const stops = [...(event.currentTarget as HTMLElement).querySelectorAll<HTMLElement>('[type=search], .rows a')];
  const at = stops.indexOf(event.target as HTMLElement);
  if (!step || at < 0) return;
  event.preventDefault();
  stops[at + step]?.focus();
}
