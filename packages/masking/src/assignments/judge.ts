import { REDACTED } from '@confer/protocol/internal';
import { hasSecretWord, isLabel, isPlaceholder, isSecretName, looksRandom } from '../shapes.js';
import type { Certainty } from './names.js';

/**
 * Where a value stands, from least to most doubt that it is data.
 *
 * - `quoted`: in a string.
 * - `literal`: where there are no variables without a sign, as in `NAME=value` or a URL.
 * - `flag`: after `--name`, where help texts have words too.
 * - `setting`: `name: value` or `name = value` alone on a line, which is a config file's or a program's.
 * - `code`: the same, with more around it.
 * - `prose`: after the name and a space.
 */
export type Syntax = 'quoted' | 'literal' | 'flag' | 'setting' | 'code' | 'prose';

interface Candidate {
  value: string;
  /** The first few characters after it. */
  after: string;
  syntax: Syntax;
  certainty: Certainty;
}

const MIN_LENGTH: Record<Certainty, number> = { password: 3, secret: 6, possible: 8 };

const IDENTIFIER = String.raw`[A-Za-z_$][\w$]*`;
const MEMBER = String.raw`[&*!@:]{0,2}${IDENTIFIER}(?:(?:[?!]?\.|::|->)${IDENTIFIER})*[?!]?`;
const REFERENCE = new RegExp(`^${MEMBER}$`);
/** A call, an index, a generic type, or something that opens with a bracket or an operator. */
const EXPRESSION = new RegExp(String.raw`^(${MEMBER})(?:\?\.)?[()[\]<{}|=+?:,;]|^[([{/<|\\]|^[-+!~]+[(\w]+\W`);
const TYPE =
  /^(?:str|string|text|bytes|bool|boolean|int|integer|number|any|unknown|object|varchar|char|value|await|new|function|(?:u|big)?int\d+\w*)$/i;
const TOKEN_ALPHABET = /^[\w+/=.~|%:-]+$/;
/** Words that follow the name of a flag or a field in a sentence about it. */
const PROSE_WORD =
  /^(?:an?|the|and|or|but|not?|is|are|was|be|has|have|to|of|for|in|on|at|as|by|if|so|it|its|this|that|with|without|from|when|which|via|can|may|must|will|would|should|does|takes|only|instead|flags?|options?|arg(?:ument)?s?|param(?:eter)?s?|switch|prompts?|\w{3,}(?:ed|ing|ly))$/i;
const ALGORITHM = /^(?:base|sha|argon|pbkdf|utf)\d/i;
const VERSION = /^[~^<>=v]*\d+\.[\dx]+(?:\.[\dx]+)?(?:-[\w.]+)?$/;

export function isSecret(candidate: Candidate): boolean {
  const { value, syntax, certainty } = candidate;
  // Text that an earlier release masked can have the rest of a value after the mark, from its first punctuation on.
  if (value.startsWith(REDACTED)) return isData(syntax) && /^[^\s\\]\S*[A-Za-z\d]/.test(value.slice(REDACTED.length));
  const minLength = syntax === 'flag' && certainty === 'password' ? 1 : MIN_LENGTH[certainty];
  if (value.length < minLength || value.includes(REDACTED)) return false;
  if (certainty === 'possible' && !looksRandom(value)) return false;
  if (syntax === 'prose') return isSecretInProse(candidate) && !isPlaceholder(value);
  if (isPlaceholder(value) || VERSION.test(value)) return false;
  // After `PASSWORD=`, words such as `myPassword` are the password, and no label for one.
  const mayBeWords = syntax === 'literal' && certainty === 'password';
  const onlyNamesOne = mayBeWords ? isSecretName(value) : isLabel(value);
  if (onlyNamesOne) return false;
  if (isData(syntax)) return isSecretData(candidate);
  if (syntax === 'flag') return isSecretArgument(candidate);
  return isSecretUnlessCode(candidate);
}

function isData(syntax: Syntax): boolean {
  return syntax === 'quoted' || syntax === 'literal';
}

function isSecretData({ value, after, syntax, certainty }: Candidate): boolean {
  if (syntax === 'literal' && isPlainlyCode(value, after)) return false;
  if (certainty === 'password') return true;
  if (certainty === 'possible') return !/\s/.test(value);
  const isSentence = value.split(' ').length > 3;
  return !isSentence && !/^\d{1,11}$/.test(value);
}

/** Code is also written without spaces, as in `TOKEN=getToken()` and `KEY=process.env.KEY2`. */
function isPlainlyCode(value: string, after: string): boolean {
  if (/^(?:process\.env|os\.environ|self|this|settings|config)[.[]/.test(value)) return true;
  const callee = /^([A-Za-z_][\w.]*)[([]/.exec(value)?.[1];
  return callee !== undefined && !looksRandom(callee) && (/[)\]][,;]?$/.test(value) || /^["')]/.test(after));
}

function isSecretArgument({ value, after, certainty }: Candidate): boolean {
  if (/^[-<[|]|^[A-Z_]+$/.test(value) || TYPE.test(value)) return false;
  if (!/^[A-Za-z][a-z]*$/.test(value)) return true;
  // A plain word is a password in "--password swordfish -h db", and none in "the --password option".
  return certainty === 'password' && !PROSE_WORD.test(value) && !after.startsWith(':');
}

/** Several plain words that make no sentence. */
function isPassphrase(value: string): boolean {
  const words = value.split(' ');
  return (
    words.length >= 3 && words.every((word) => /^[a-z]+$/.test(word) && !PROSE_WORD.test(word) && !TYPE.test(word))
  );
}

function isSecretUnlessCode(candidate: Candidate): boolean {
  const { value, syntax, certainty } = candidate;
  if (/\s/.test(value)) return certainty === 'password' && isPassphrase(value);
  if (REFERENCE.test(value)) return isSecretThoughAName(candidate);
  const expression = EXPRESSION.exec(value);
  if (expression) return syntax === 'setting' && isRandomWord(expression[1] ?? '') && !/[)\]]$/.test(value);
  if (certainty !== 'password') return (syntax === 'setting' || TOKEN_ALPHABET.test(value)) && looksRandom(value);
  if (syntax === 'setting') return true;
  return value.length >= 5 && /^[!-~]+$/.test(value) && /\d|[!@#$%^&*]./.test(value);
}

/** A value such as `hunter22` or `hashedPassword`, which could be the name of a variable. */
function isSecretThoughAName({ value, syntax, certainty }: Candidate): boolean {
  if (value.split('.').some(isRandomWord)) return true;
  if (certainty === 'possible' || TYPE.test(value)) return false;
  // People end a password with a number or a year. Programmers seldom end a name with more than one digit.
  if (/\d{3}!?$/.test(value)) return certainty === 'password' || syntax === 'setting';
  if (hasSecretWord(value)) return false;
  if (certainty === 'secret') return syntax === 'setting' && /^[a-z]{12,}$/.test(value);
  if (/\d\d!?$|^[A-Za-z]{4,}\d!?$/.test(value)) return true;
  return syntax === 'setting' && /^[a-z]{5,}$|^[A-Za-z]+\d[A-Za-z\d]*!?$/.test(value);
}

function isRandomWord(word: string): boolean {
  return /^\w{10,}$/.test(word) && looksRandom(word);
}

function isSecretInProse({ value, certainty }: Candidate): boolean {
  if (!/\d/.test(value)) return false;
  const isGenerated = TOKEN_ALPHABET.test(value) && !/[.:]/.test(value) && looksRandom(value);
  if (certainty !== 'password') return isGenerated && value.length >= 20;
  if (isGenerated && value.length >= 12) return true;
  return /^[A-Za-z][A-Za-z\d!@#$%^&*]{6,}$/.test(value) && !ALGORITHM.test(value);
}
