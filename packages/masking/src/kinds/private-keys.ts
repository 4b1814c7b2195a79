/**
 * A private key is lines of base64 between two markers. Sessions show it cut at either end, and with line numbers,
 * diff signs, quotes or written-out line breaks between its lines. So the lines are found first, and are a key when
 * they follow an opening marker, precede a closing one, or start as a key does. A marker alone is code, and stays.
 */
import { hint } from '../hints.js';
import { looksRandom } from '../shapes.js';
import { endOf, matchAt, matchesOf, type Span } from '../span.js';

const LABEL = String.raw`[A-Z\d ]{0,24}PRIVATE KEY(?: BLOCK)?`;
const OPENING = new RegExp(String.raw`-{4,5} ?BEGIN ${LABEL} ?-{4,5}|Private-Lines: \d+`, 'g');
const CLOSING = new RegExp(`-{4,5} ?END ${LABEL} ?-{4,5}`);

/** How the formats start in base64: OpenSSH, PKCS #1, PKCS #8 with RSA, EC and Ed25519, and SEC 1. */
const KEY_STARTS = [
  'b3BlbnNzaC1rZXktdjE',
  'BAAKC',
  'BAAKB',
  'BADANBgkqhkiG9w0BAQEFAAS',
  'AgEAMBMGByqGSM49',
  'MC4CAQAwBQYDK2V',
  'MHcCAQEEI',
];
/** A whole PEM file in base64, as kubeconfig and CI variables hold it. */
const ENCODED_PEM = 'LS0tLS1CRUdJTi';
const mayHaveKey = hint('PRIVATE KEY', 'Private-Lines', ENCODED_PEM, ...KEY_STARTS);

const LINE = /(?<!\\)[A-Za-z\d+/]{16}[A-Za-z\d+/]*={0,2}/g;
const SHORT_LAST_LINE = /(?:\r?\n|\\n)[ \t]{0,12}(?:\d{1,6}[\t→]|-)?[A-Za-z\d+/]{2,15}={0,2}(?=[\r\n"']|\\n|$)/y;
/** Between two lines there may be a file name from grep, and before the first the headers of an encrypted key. */
const MAX_GAP = 160;

export function findPrivateKeys(text: string): Span[] {
  if (!mayHaveKey(text)) return [];
  const found: Span[] = [];
  for (const block of findBlocks(text)) {
    const opening = openingBefore(text, block.start, found.at(-1)?.end ?? 0);
    const closing = closingAfter(text, block.end);
    const hasMarker = opening !== undefined || closing !== undefined;
    if (!hasMarker && !startsAsKey(text.slice(block.start, block.start + 80))) continue;
    const lastLine = matchAt(SHORT_LAST_LINE, text, block.end);
    found.push({ start: opening ?? block.start, end: closing ?? (lastLine ? endOf(lastLine) : block.end) });
  }
  return found;
}

/** Lines of base64 that follow each other. */
function findBlocks(text: string): Span[] {
  const blocks: Span[] = [];
  for (const line of matchesOf(LINE, text)) {
    if (!isBase64(line[0])) continue;
    const last = blocks.at(-1);
    if (last && isBetweenLines(text.slice(last.end, line.index))) last.end = endOf(line);
    else blocks.push({ start: line.index, end: endOf(line) });
  }
  return blocks;
}

function isBase64(line: string): boolean {
  return /[A-Z]/.test(line) && (looksRandom(line) || line.includes('AAAA') || line.startsWith('MI'));
}

function isBetweenLines(gap: string): boolean {
  return gap.length <= MAX_GAP && !/----|[A-Za-z]{2}[:,.]? [A-Za-z]|\n\s*\n|[A-Za-z]["']?[:=] ?["']?$/.test(gap);
}

/** A marker before `usedUpTo` belongs to an earlier key. */
function openingBefore(text: string, start: number, usedUpTo: number): number | undefined {
  const from = Math.max(usedUpTo, start - MAX_GAP - 50);
  const before = text.slice(from, start);
  const marker = [...matchesOf(OPENING, before)].at(-1);
  if (!marker) return undefined;
  const between = before.slice(endOf(marker));
  if (between.includes('---END')) return undefined;
  return from + marker.index;
}

function closingAfter(text: string, end: number): number | undefined {
  const after = text.slice(end, end + MAX_GAP + 50);
  const marker = CLOSING.exec(after);
  if (!marker || after.lastIndexOf('---BEGIN', marker.index) >= 0) return undefined;
  return end + endOf(marker);
}

function startsAsKey(line: string): boolean {
  if (!line.startsWith(ENCODED_PEM)) return KEY_STARTS.some((start) => line.slice(0, 40).includes(start));
  return Buffer.from(line, 'base64').includes('PRIVATE KEY');
}
