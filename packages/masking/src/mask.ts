/**
 * Each kind of secret has a finder, which says where in a text such secrets stand. All finders read the same text,
 * and their spans are replaced together, so none depends on the order.
 *
 * Finders keep to linear time in one way: they judge a candidate by a bounded part of the text, read on without a
 * bound only once it is a secret, and then continue after it.
 */
import { REDACTED } from '@confer/protocol/internal';
import { findBehindNoise, withoutColours } from './colours.js';
import { findAssignedSecrets } from './kinds/assignments.js';
import { findCommandSecrets } from './kinds/commands.js';
import { findFileSecrets } from './kinds/files.js';
import { findHeaderSecrets } from './kinds/headers.js';
import { findPrivateKeys } from './kinds/private-keys.js';
import { findPrefixedTokens } from './kinds/tokens.js';
import { findUrlSecrets } from './kinds/urls.js';
import type { Span } from './span.js';

const FINDERS = [
  findPrefixedTokens,
  findPrivateKeys,
  findAssignedSecrets,
  findCommandSecrets,
  findHeaderSecrets,
  findUrlSecrets,
  findFileSecrets,
];

/** Real text settles in two passes. Only text that was built to uncover one secret after another needs more. */
const MAX_PASSES = 8;

/**
 * Removes a text's colour codes, and replaces its secrets with `[redacted]`. Masking the result changes nothing.
 * Mask before cutting a text: half a secret is not recognised.
 *
 * @example
 * maskSecrets('mysql --password hunter2 shop'); // 'mysql --password [redacted] shop'
 */
export function maskSecrets(text: string): string {
  let current = withoutColours(text);
  // A replacement changes what its neighbours stand next to, so the result is read again.
  for (let pass = 0; pass < MAX_PASSES; pass++) {
    const masked = replaceSpans(current, findBehindNoise(current, findSecrets));
    if (masked === current) return current;
    current = masked;
  }
  return REDACTED;
}

/** In order, and with those that touch joined. */
function findSecrets(text: string): Span[] {
  const found: Span[] = [];
  for (const find of FINDERS) for (const span of find(text)) found.push(span);
  found.sort((a, b) => a.start - b.start);
  const joined: Span[] = [];
  for (const { start, end } of found) {
    const last = joined.at(-1);
    if (last && start <= last.end) last.end = Math.max(last.end, end);
    else joined.push({ start, end });
  }
  return joined;
}

function replaceSpans(text: string, spans: Span[]): string {
  let masked = '';
  let position = 0;
  for (const { start, end } of spans) {
    masked += text.slice(position, start) + REDACTED;
    position = end;
  }
  return masked + text.slice(position);
}
