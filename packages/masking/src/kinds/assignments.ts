/**
 * A secret with no shape of its own is known by the name that it is given to. This finds such names, and works out
 * from the text around each one which syntax it stands in. The syntax says where the value ends, and whether it can
 * be code: `token = abc` may name a variable, while `TOKEN=abc` and `token = "abc"` cannot.
 */
import { isSecret, type Syntax } from '../judge.js';
import { type Certainty, certaintyOf, isVariableName, NAME_ENDINGS, NAME_WORDS } from '../names.js';
import { endOf, lineBefore, matchAt, matchesOf, type Span } from '../span.js';
import { ENDS, QUOTE, readQuoted, readUntil, SAMPLE_LENGTH, textOf, trimEnd } from '../values.js';

const SPACE = String.raw`(?:[ \t\u00a0]|\\t){0,40}`;
const LINE_BREAK = String.raw`(?:\r?\n|\\n)[ \t]{0,40}`;
/** What may close a name: `"name"`, `env["name"]`, `**name**`, `Name [None]`. */
const NAME_CLOSE = String.raw`(?:${QUOTE}\]?|\*\*|\]| \[[\w*]{1,24}\])?`;

/** What stands between a name and its value. The first that matches is taken. */
const LINKS = {
  // name: DB_PASSWORD, value: …   and   key="Password" value="…"
  field: `(?:${QUOTE})?,?(?:${LINE_BREAK}| )?(?<![a-z])(?:${QUOTE})?value(?:${QUOTE})? ?[:=] ?`,
  // apiKey: string = "…"   and   var apiKey string = "…"
  typed: String.raw`(?:\??: ?[\w&'.[\]<>| ]{1,40}?| string) = (?=${QUOTE})`,
  // env.SECRET || "…"
  fallback: String.raw`(?:${QUOTE}[\])])? (?:\|\||\?\?|or) (?=${QUOTE})`,
  // name: |, with the value on the next line
  block: `: [|>][+-]?${LINE_BREAK}`,
  operator: String.raw`${NAME_CLOSE}${SPACE}(?::=|=>|\?=|=(?!=|~[ /])|:-(?=\w)|:(?!:)|：)(?:\*\* )?${SPACE}(?:${LINE_BREAK}(?=${QUOTE}[^\s"']{16}))?`,
  // define("NAME", "…")   and   ["--name", "…"]
  argument: `${QUOTE}, ?(?=${QUOTE})`,
  // setPassword("…")
  call: String.raw`\((?=${QUOTE})`,
  element: '>',
  // --name …, ENV NAME …, PASSWORD '…', the password is …
  space: String.raw`(?: is:?)?[ \t]{1,40}`,
};
type Link = keyof typeof LINKS;

const NAME_TAIL = new RegExp(
  String.raw`(?:${NAME_WORDS})(?:[_-]?(?:${NAME_ENDINGS})|_\w{1,32})?(?=[ \t\u00a0"'\x60\\:=?>(\]*,：\r\n])`,
  'gi',
);
const LINK = new RegExp(
  Object.entries(LINKS)
    .map(([link, pattern]) => `(?<${link}>${pattern})`)
    .join('|'),
  'iy',
);
/** Spares prose, where a word such as "token" is followed by another word, the rest of the work. */
const NEXT_WORD = / (?!is:? |or ["']|string = |value ?[:=])[a-z]{1,7}[ .,\n]/y;
const NAME_HEAD = /(?<=((?:(?:api|access|secret|private|auth|client|license) )?[\w.-]{0,64}))/iy;

/** What may precede a name that starts its line: a line number, a file name from grep, a diff's sign, a keyword. */
const LINE_START = /^(?:[\w./-]+[:-])?(?:\d+[:-])?\s*(?:\d+[\t→|:]\s*)?(?:[+#>-]\s*)?(?:(?:export|ENV|ARG|set) )?$/;
/** After `NAME=value`, what shows that the line goes on as a command. */
const COMMAND =
  /^ +(?:[\\&|;<>]|\.{0,2}\/|\w+=|(?:\S+ +){0,6}--?[a-z]|(?:psql|pg_\w+|mysql\w*|np[mx]|pnpm|yarn|bun|node|python3?|uv|go|cargo|make|docker|git|gh|curl|bash|sh|java|ruby|bundle|rails|php|pytest|terraform|sudo)\b)/;

interface Name {
  text: string;
  certainty: Certainty;
  /** Its line, up to the name. */
  before: string;
}

interface Place {
  syntax: Syntax;
  read(limit?: number): Span;
}

export function findAssignedSecrets(text: string): Span[] {
  const found: Span[] = [];
  for (const tail of matchesOf(NAME_TAIL, text)) {
    if (tail[0].length < 6 && matchAt(NEXT_WORD, text, endOf(tail))) continue;
    const link = matchAt(LINK, text, endOf(tail));
    const name = link && readName(text, tail);
    const place = name && placeOf(text, name, link);
    if (!place) continue;
    const sample = place.read(SAMPLE_LENGTH);
    const after = text.slice(sample.end, sample.end + 8);
    if (!isSecret({ value: textOf(text, sample), after, syntax: place.syntax, certainty: name.certainty })) continue;
    const value = place.read();
    found.push(value);
    NAME_TAIL.lastIndex = value.end;
  }
  return found;
}

function readName(text: string, tail: RegExpExecArray): Name | undefined {
  let head = matchAt(NAME_HEAD, text, tail.index)?.[1] ?? '';
  // The n of a written-out line break is no part of the name.
  if (text[tail.index - head.length - 1] === '\\' && /^[nrt]/.test(head)) head = head.slice(1);
  const start = tail.index - head.length;
  const name = head + tail[0];
  const isSignedUrl = /[?&]/.test(text.charAt(start - 1)) && /^(?:key|sig|(?:X-\w+-)?Signature)$/i.test(name);
  // Alone, these are more often the working directory and a test's result.
  const isShortPassword = /^(?:pwd|pass)$/i.test(name) && /^=[^/]/.test(text.slice(endOf(tail), endOf(tail) + 2));
  if (name === 'PASS' && !isShortPassword) return undefined;
  let certainty = certaintyOf(name);
  if (isSignedUrl) certainty = 'possible';
  if (isShortPassword) certainty = 'password';
  return certainty && { text: name, certainty, before: lineBefore(text, start, 120) };
}

function placeOf(text: string, name: Name, match: RegExpExecArray): Place | undefined {
  const link = (Object.keys(LINKS) as Link[]).find((key) => match.groups?.[key] !== undefined);
  const start = endOf(match);
  const isFlag = /^--?[A-Za-z]/.test(name.text) && (link !== 'operator' || match[0] === '=');
  const until = (syntax: Syntax, ending: RegExp, trailing = ' \t'): Place => ({
    syntax,
    read: (limit) => trimEnd(text, readUntil(ending, text, start, limit), trailing),
  });
  const word = (syntax: Syntax): Place => until(syntax, ENDS.word, ',;.)}\\');

  if (link === 'element') return /<$/.test(name.before) ? closedElement(until('literal', ENDS.element)) : undefined;
  if (link === 'argument' && !isFlag && !/\(\\*["']$/.test(name.before)) return undefined;
  if (link === 'field' && !/\b(?:name|key)\\*"? ?[:=] ?\\*["']?$/i.test(name.before)) return undefined;
  if (link === 'call' && !/(?:^|\.)(?:set|with)/i.test(name.text)) return undefined;

  const isLoose = link === 'space' && !isFlag && !isDirective(name, text.charAt(start));
  if (readQuoted(text, start, 0)) {
    if (closesString(text, name, match)) return undefined;
    if (isFlag && /^(?:\\*["']-|`)/.test(text.slice(start, start + 9))) return undefined;
    const isDoubtful = isLoose || (link === 'argument' && !isFlag && !isVariableName(name.text));
    const read = (limit?: number): Span => readQuoted(text, start, limit) ?? { start, end: start };
    return { syntax: isDoubtful ? 'prose' : 'quoted', read };
  }
  if (link === 'space') return isLoose ? word('prose') : word(isFlag ? 'flag' : 'literal');
  if (link === 'block' || link === 'field') return word('setting');

  const lineStart = name.before.split(/\\+n/).at(-1) ?? '';
  const startsLine = LINE_START.test(lineStart);
  const lineEnd = lineStart === name.before ? ENDS.line : ENDS.escapedLine;
  if (match[0] === ':-') return word('literal');
  if (match[0] !== '=') return startsLine ? settingAt(text, word('setting'), until('setting', lineEnd)) : word('code');

  if (/[?&]$|&amp;$/.test(name.before)) return until('literal', ENDS.query);
  if (/=[^;=]*; ?$/.test(name.before)) return until('literal', ENDS.connectionString);
  if (isFlag) return word('flag');
  if (/(?:\(|, )$/.test(name.before) && !isVariableName(name.text)) return word('code');
  if (!startsLine) return word(isVariableName(name.text) || /\w=\S*[^\s,] $/.test(name.before) ? 'literal' : 'code');
  // An indented `name=value,` is a keyword argument.
  if (!isVariableName(name.text) && /\s$/.test(lineStart) && !/export $/.test(lineStart)) return word('code');
  const firstWord = readUntil(/\s/, text, start, SAMPLE_LENGTH);
  if (firstWord.end === start) return undefined;
  const isCommand = COMMAND.test(text.slice(firstWord.end, firstWord.end + 80));
  return isCommand ? word('literal') : until('literal', lineEnd);

  function closedElement(place: Place): Place | undefined {
    return text.startsWith('</', place.read(SAMPLE_LENGTH).end) || place.read(SAMPLE_LENGTH).end - start > 100
      ? place
      : undefined;
  }
}

/** `name: value` alone on its line may be YAML or an INI file. With more after the value, it is code or prose. */
function settingAt(text: string, word: Place, line: Place): Place {
  const rest = text.slice(word.read(SAMPLE_LENGTH).end, line.read(SAMPLE_LENGTH).end);
  return rest === '' ? word : { ...word, syntax: 'code' };
}

/** Where a space alone assigns: a Dockerfile, SQL, .netrc, redis.conf, and `config set`. */
function isDirective({ text, before }: Name, next: string): boolean {
  if (text === 'requirepass' || (text === 'PASSWORD' && next === "'")) return true;
  if (text === 'password')
    return /\bmachine \S+ +login \S+ +$|\b(?:with|encrypted) $/.test(before) && (next === "'" || /login/.test(before));
  return /^ENV $|\b(?:config|configure) set $|\bsetenv $/.test(before);
}

/** In `"token=" + token`, the quote after the name ends a string and opens none. */
function closesString(text: string, name: Name, link: RegExpExecArray): boolean {
  const [, quote = '', first = ''] = /^(\\*["'`])(.?)/.exec(text.slice(endOf(link), endOf(link) + 10)) ?? [];
  if (!quote || /[\p{L}\p{N}]/u.test(first)) return false;
  const earlier: string[] = (name.before + link[0]).match(/\\{0,7}["'`]/g) ?? [];
  return earlier.filter((other) => other === quote).length % 2 === 1;
}
