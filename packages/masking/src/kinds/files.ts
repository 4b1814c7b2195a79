// Credential files in which a secret is known by its place. In most, such as .npmrc, kubeconfig, and those of Docker
// and AWS, it has a name and is an assignment.
import { hint } from '../hints.js';
import { isPassword, isPlaceholder } from '../shapes.js';
import { endOf, matchesOf, type Span, spanAtEnd } from '../span.js';
import { SAMPLE_LENGTH } from '../values.js';

/** Each pattern ends with the secret, as its first group. */
const FILES = [
  // .pgpass is host:port:database:user:password.
  {
    applies: hint(':543', ':6432', ':*:'),
    pattern: /^[\w.*-]{1,253}:(?:543\d|6432|\*):[\w*-]{1,63}:[\w*.@-]{1,63}:(\S+)$/gm,
  },
  // .netrc, with one field to a line.
  { applies: hint('login '), pattern: /\blogin \S{1,128}\s{1,16}password (\S+)$/gm },
  // The private parts of a JSON Web Key.
  { applies: hint('"kty'), pattern: /"(?:[dpqk]|d[pq]|qi)\\?": ?\\?"([\w-]{22}[\w-]*)/g },
];

const mayHaveKubernetesSecret = hint('Secret');

export function findFileSecrets(text: string): Span[] {
  const found = findKubernetesSecrets(text);
  for (const { applies, pattern } of FILES) {
    if (!applies(text)) continue;
    for (const match of matchesOf(pattern, text)) {
      const secret = match[1] ?? '';
      if (isPassword(secret.slice(0, SAMPLE_LENGTH))) found.push(spanAtEnd(match, secret));
    }
  }
  return found;
}

const SECRET_KIND = /\bkind"?: ?"?Secret\b/;
const DOCUMENT = /^---$|^- apiVersion:/gm;
const FIELD = /^([ \t]{0,40})"?([\w.-]{1,253})"?:(?: ["']?([^\n]*))?$/gm;

/** Every value under a Secret's `data` or `stringData`, whatever its name, in YAML or in indented JSON. */
function findKubernetesSecrets(text: string): Span[] {
  if (!mayHaveKubernetesSecret(text)) return [];
  const found: Span[] = [];
  let start = 0;
  for (const end of [...[...matchesOf(DOCUMENT, text)].map(endOf), text.length]) {
    const document = text.slice(start, end);
    if (SECRET_KIND.test(document)) {
      for (const value of findDataValues(document)) found.push({ start: start + value.start, end: start + value.end });
    }
    start = end;
  }
  return found;
}

function findDataValues(document: string): Span[] {
  const found: Span[] = [];
  let dataIndent: number | undefined;
  for (const field of matchesOf(FIELD, document)) {
    const [, indent = '', name, rest = ''] = field;
    if (dataIndent === undefined || indent.length <= dataIndent) {
      dataIndent = name === 'data' || name === 'stringData' ? indent.length : undefined;
      continue;
    }
    const value = rest.replace(/["']?,?\r?$/, '');
    const { start } = spanAtEnd(field, rest);
    if (!isPlaceholder(value.slice(0, SAMPLE_LENGTH))) found.push({ start, end: start + value.length });
  }
  return found;
}
