import { endOf, lineBefore, matchAt } from '../span.js';

/**
 * How surely a name says that its value is a secret.
 *
 * - `password`: a person chose the value, so it may look like anything.
 * - `secret`: the value is a credential, of eight characters or more.
 * - `possible`: the name has other uses too, so the value must look generated.
 */
export type Certainty = 'password' | 'secret' | 'possible';

/** A name that `certaintyOf` knows has one of these. */
export const NAME_WORDS =
  'pass(?:word|wd|phrase|code)?|pwd?|secret|token|key|auth|cred(?:ential)?s?|salt|sig(?:nature)?|_pat|sessionid';
/** What may follow such a word and leave its meaning as it is, as in `client-key-data` and `DB_PASSWORD_PROD`. */
export const NAME_ENDINGS = String.raw`data|base(?:64)?|b64|hex|value|string|plain|prod(?:uction)?|dev|staging|test|live|old|new|confirm(?:ation)?|\d{1,2}`;

const SHORT_NAME = /^(?:pwd|pass|key|sig|(?:X-\w+-)?Signature)$/i;
const ENDING = new RegExp(`(?:_(?:${NAME_ENDINGS}))+$`);
const SECRET_KEYS =
  'api|access|secret|private|priv|account|client|master|signing|encryption|license|subscription|auth|admin|app|service|role|shared|hmac|jwt|aes';
const SECRET_TOKENS =
  'api|access|auth|refresh|bearer|bot|private|personal|session|security|oauth|identity|client|admin';

/** Matched against a name in lower-case words, such as `db_password`. The first match decides. */
const NAMES: [RegExp, Certainty | undefined][] = [
  [/(?:^|_)(?:public|pub|publishable|existing|is|has|max|min)_/, undefined],
  [/pass(?:word|wd|phrase|code)$|_pwd$|^(?:require|db|ssh|pg|store|key)pass$/, 'password'],
  [
    /(?:^|_)(?:db|database|smtp|mail|email|admin|root|user|auth|redis|mysql|pg|postgres|ftp|ssh|proxy)_(?:pass|pw)$/,
    'password',
  ],
  [new RegExp(`secret$|(?:^|_)(?:(?:${SECRET_KEYS})_?key|(?:${SECRET_TOKENS})_?token)$`), 'secret'],
  [/token$|(?:^|_)(?:pass|auth|creds?|credentials?|salt|sessionid)$|(?:github|gh|gitlab|devops|ado)_pat$/, 'possible'],
  [/_(?:id|name|file|path|dir|url|uri|type|hash|arn|ref|header|prefix|sha\d*|version|address|at)$/, undefined],
  [/(?:^|_)(?:password|secret|token|api_key)_/, 'possible'],
];

/** In the name of an environment variable, a word leaves less doubt than it does in code. */
const VARIABLE_NAMES: [RegExp, Certainty | undefined][] = [
  [/_pass$/, 'password'],
  [/(?:^|_)token$/, 'secret'],
  ...NAMES,
  [/(?:^|_)(?:cache|idempotency|partition|primary|sort|gpg)_key$/, undefined],
  [/(?:^|_)key$/, 'possible'],
];

/** The part of a name before its telling word. Prose writes some names as two words: `API key`. */
const NAME_HEAD = /(?<=((?:(?:api|access|secret|private|auth|client|license) )?[\w.-]{0,64}))/iy;

export interface Name {
  text: string;
  certainty: Certainty;
  /** Its line, up to the name. */
  before: string;
}

/** The whole name that ends with `tail`, if it is the name of a secret. */
export function readName(text: string, tail: RegExpExecArray): Name | undefined {
  let head = matchAt(NAME_HEAD, text, tail.index)?.[1] ?? '';
  // The n of a written-out line break is no part of the name.
  if (text.charAt(tail.index - head.length - 1) === '\\' && /^[nrt]/.test(head)) head = head.slice(1);
  const start = tail.index - head.length;
  const name = head + tail[0];
  const certainty = SHORT_NAME.test(name) ? certaintyOfShort(text, start, endOf(tail)) : certaintyOf(name);
  return certainty && { text: name, certainty, before: lineBefore(text, start, 120) };
}

/** These are more often a map's key, the working directory or a test's result, so their surroundings decide. */
function certaintyOfShort(text: string, start: number, end: number): Certainty | undefined {
  const name = text.slice(start, end);
  if (/^(?:pwd|pass)$/i.test(name)) {
    const followsUser = name !== 'PASS' && /user/i.test(text.slice(Math.max(0, start - 80), start));
    return text.charAt(end) === '=' || followsUser ? 'password' : undefined;
  }
  const isInQuery = /[?&]/.test(text.charAt(start - 1));
  return isInQuery || name === 'KEY' ? 'possible' : undefined;
}

function certaintyOf(name: string): Certainty | undefined {
  const words = name
    .replace(/(?<=[a-z\d])(?=[A-Z][A-Za-z])|(?<=[A-Za-z])(?=\d+$)|[ .-]/g, '_')
    .toLowerCase()
    .replace(ENDING, '');
  const table = isVariableName(name) ? VARIABLE_NAMES : NAMES;
  return table.find(([pattern]) => pattern.test(words))?.[1];
}

export function isVariableName(name: string): boolean {
  return /^[A-Z_][A-Z\d_]*$/.test(name);
}
