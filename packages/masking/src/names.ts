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

const ENDING = new RegExp(`(?:_(?:${NAME_ENDINGS}))+$`);
const SECRET_KEYS =
  'api|access|secret|private|priv|account|client|master|signing|encryption|license|subscription|auth|admin|app|service|role|shared|hmac|jwt|aes';
const SECRET_TOKENS =
  'api|access|auth|refresh|bearer|bot|private|personal|session|security|oauth|identity|client|admin';

/** Matched against a name in lower-case words, such as `db_password`. The first match decides. */
const NAMES: [RegExp, Certainty | undefined][] = [
  [/(?:^|_)(?:public|pub|publishable|existing|is|has|max|min)_|^(?:old)?pwd$/, undefined],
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
  [/(?:^|_)(?:public|pub|cache|idempotency|partition|primary|sort|storage|gpg)_key$/, undefined],
  [/_pass$/, 'password'],
  [/(?:^|_)token$/, 'secret'],
  [/(?:^|_)key$/, 'possible'],
];

export function certaintyOf(name: string): Certainty | undefined {
  const words = name
    .replace(/([a-z\d])([A-Z])|([A-Za-z])(\d+$)/g, '$1$3_$2$4')
    .toLowerCase()
    .replace(/[ .-]/g, '_')
    .replace(ENDING, '');
  const tables = isVariableName(name) ? [VARIABLE_NAMES, NAMES] : [NAMES];
  for (const table of tables) {
    const row = table.find(([pattern]) => pattern.test(words));
    if (row) return row[1];
  }
  return undefined;
}

export function isVariableName(name: string): boolean {
  return /^[A-Z_][A-Z\d_]*$/.test(name);
}
