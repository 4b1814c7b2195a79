import { hint } from '../hints.js';
import { isLabel, isPlaceholder, looksRandom } from '../shapes.js';
import { endOf, matchAt, matchesOf, type Span, spanAtEnd } from '../span.js';
import { QUOTE, SAMPLE_LENGTH } from '../values.js';

/** Between a header's name and its value, in a request, a log or code. */
const LINK = String.raw`(?:${QUOTE}\]?)?[ \t]{0,8}(?:=>|[:=,\t ])[ \t]{0,8}(?:\[?${QUOTE})?`;
const mayHaveHeader = hint('uthorization', 'AUTHORIZATION', 'Bearer ', 'bearer ', 'ookie', 'COOKIE');
const HEADER = /authorization|bearer |cookie/gi;
const CREDENTIAL = String.raw`(?<credential>[\w.~+/|:%-]{8}[\w.~+/|:%-]*(?<![.:])={0,2})`;
const AUTHORIZATION = new RegExp(
  `${LINK}(?<scheme>(?:basic|bearer|token|api-?key|key|bot|negotiate|ntlm|ssws|dpop) )?${CREDENTIAL}`,
  'iy',
);
const BEARER = new RegExp(CREDENTIAL, 'y');
const COOKIES = new RegExp(LINK, 'y');
const COOKIE = /(?:; ?)?([\w.%-]{1,128})=(?:\\?"(?=[\w%]))?([^\s;"'`\\]*)(?:\\?"(?=;))?/y;
const COOKIE_ATTRIBUTE = /^(?:path|domain|expires|max-age|samesite)$/i;
const SESSION_COOKIE = /sess|sid$|auth|token|jwt|remember|login/i;

/** `Authorization`, a bearer token anywhere, and cookies. Headers such as `X-Api-Key` are assignments. */
export function findHeaderSecrets(text: string): Span[] {
  if (!mayHaveHeader(text)) return [];
  const found: Span[] = [];
  for (const header of matchesOf(HEADER, text)) {
    const name = header[0].toLowerCase();
    if (name === 'cookie') {
      HEADER.lastIndex = readCookies(text, endOf(header), found);
      continue;
    }
    const match = matchAt(name === 'authorization' ? AUTHORIZATION : BEARER, text, endOf(header));
    if (!match) continue;
    const { scheme, credential = '' } = match.groups ?? {};
    if (isCredential(credential, scheme !== undefined)) found.push(spanAtEnd(match, credential));
    HEADER.lastIndex = Math.max(endOf(header), endOf(match) - 'authorization'.length);
  }
  return found;
}

function isCredential(value: string, followsScheme: boolean): boolean {
  if (isPlaceholder(value.slice(0, SAMPLE_LENGTH)) || isLabel(value)) return false;
  if (followsScheme) return /\d|=$/.test(value) || looksRandom(value) || /^[A-Za-z]{20}/.test(value);
  return value.length >= 12 && looksRandom(value);
}

/** Adds the cookies that can sign someone in, and returns where the list ends. */
function readCookies(text: string, afterName: number, found: Span[]): number {
  const link = matchAt(COOKIES, text, afterName);
  if (!link) return afterName;
  let position = endOf(link);
  for (let cookie = matchAt(COOKIE, text, position); cookie; cookie = matchAt(COOKIE, text, position)) {
    const [whole, name = '', value = ''] = cookie;
    position = endOf(cookie);
    if (COOKIE_ATTRIBUTE.test(name) || isPlaceholder(value.slice(0, SAMPLE_LENGTH))) continue;
    const isSecret = SESSION_COOKIE.test(name)
      ? value.length >= 6 && !isLabel(value)
      : value.length >= 16 && looksRandom(value);
    const start = cookie.index + whole.lastIndexOf(value);
    if (isSecret) found.push({ start, end: start + value.length });
  }
  return position;
}
