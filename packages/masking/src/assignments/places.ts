/**
 * The text around a name shows which syntax it stands in. The syntax says where the value ends, and whether it can
 * be code: `token = abc` may name a variable, while `TOKEN=abc` and `token = "abc"` cannot.
 */
import { endOf, matchAt, type Span } from '../span.js';
import { ENDS, QUOTE, readQuoted, readUntil, SAMPLE_LENGTH, textOf, trimEnd } from '../values.js';
import type { Syntax } from './judge.js';
import { isVariableName, type Name } from './names.js';

const SPACE = String.raw`(?:[ \t\u00a0]|\\t){0,40}`;
const LINE_BREAK = String.raw`(?:\r?\n|\\n)[ \t]{0,40}`;
/** What may close a name: `"name"`, `env["name"]`, `**name**`, `Name [None]`. */
const NAME_CLOSE = String.raw`(?:${QUOTE}\]?|\*\*|\]| \[[\w*]{1,24}\])?`;
const OPERATOR = String.raw`(?::=|=>|\?=|=(?!=|~[ /])|:-(?=\w)|:(?!:)|：)`;
/** Formatters move a long string to the next line. */
const WRAPPED = String.raw`${LINE_BREAK}(?=${QUOTE}[^\s"']{16})`;

/** What stands between a name and its value. The first that matches is taken. */
const LINKS = {
  // name: DB_PASSWORD, value: …   and   key="Password" value="…"
  field: `(?:${QUOTE})?,?(?:${LINE_BREAK}| )?(?<![a-z])(?:${QUOTE})?value(?:${QUOTE})? ?[:=] ?`,
  // apiKey: string = "…"   and   var apiKey string = "…"
  typed: String.raw`(?:\??: ?[\w&'.[\]<>| ]{1,40}?| string) = (?=${QUOTE})`,
  // env.SECRET || "…"
  fallback: String.raw`(?:${QUOTE}[\])])? (?:\|\||\?\?|or) (?=["'])`,
  // name: |, with the value on the next line
  block: `: [|>][+-]?${LINE_BREAK}`,
  operator: String.raw`${NAME_CLOSE}${SPACE}${OPERATOR}(?:\*\* )?${SPACE}(?:${WRAPPED})?`,
  // define("NAME", "…")   and   ["--name", "…"]
  argument: String.raw`${QUOTE}, ?(?=\\{0,7}["'][^-])`,
  // setPassword("…")
  call: String.raw`\((?=${QUOTE})`,
  // <password>…</password>
  element: String.raw`>(?=[^<\n]{1,200}<\/|[^<\s]{200})`,
  // --name …, ENV NAME …, PASSWORD '…', the password is …
  space: String.raw`(?: is:?)?[ \t]{1,40}`,
};
const LINK_KINDS = Object.keys(LINKS) as (keyof typeof LINKS)[];
const LINK = new RegExp(LINK_KINDS.map((kind) => `(${LINKS[kind]})`).join('|'), 'iy');

/** What may precede a name that starts its line: a file name from grep, a line number, a diff's sign, a keyword. */
const LINE_START = /^(?:[\w./-]+[:-])?(?:\d+[:-])?\s*(?:\d+[\t→|:]\s*)?(?:[+#>-]\s*)?(?:(?:export|ENV|ARG|set) )?$/;
/** After `NAME=value`, what shows that the line goes on as a command. */
const COMMAND =
  /^ +(?:[\\&|;<>]|\.{0,2}\/|\w+=|(?:\S+ +){0,6}--?[a-z]|(?:psql|pg_\w+|mysql\w*|np[mx]|pnpm|yarn|bun|node|python3?|uv|go|cargo|make|docker|git|gh|curl|bash|sh|java|ruby|bundle|rails|php|pytest|terraform|sudo)\b)/;

interface Link {
  kind: keyof typeof LINKS;
  text: string;
  /** Where the value starts. */
  end: number;
}

interface Place {
  syntax: Syntax;
  read(limit?: number): Span;
}

export function readLink(text: string, position: number): Link | undefined {
  const match = matchAt(LINK, text, position);
  const kind = match && LINK_KINDS.find((_, at) => match[at + 1] !== undefined);
  return kind ? { kind, text: match[0], end: endOf(match) } : undefined;
}

export function placeOf(text: string, name: Name, link: Link): Place | undefined {
  if (!assigns(name, link)) return undefined;
  if (link.kind === 'element') return upTo(ENDS.element, text, link.end, 'literal');
  if (readQuoted(text, link.end, 0)) return quotedPlace(text, name, link);
  if (link.kind === 'space') return wordAt(text, link.end, syntaxAfterSpace(name));
  if (link.kind === 'block' || link.kind === 'field') return wordAt(text, link.end, 'setting');
  if (link.text === ':-') return wordAt(text, link.end, 'literal');
  if (link.text === '=') return placeAfterEquals(text, name, link.end);
  return placeOfSetting(text, name, link.end);
}

/** Some links assign only after the right opening. */
function assigns(name: Name, { kind }: Link): boolean {
  if (kind === 'element') return name.before.endsWith('<');
  if (kind === 'argument') return isFlag(name) || /\(\\*["']$/.test(name.before);
  if (kind === 'field') return /\b(?:name|key)\\*"? ?[:=] ?\\*["']?$/i.test(name.before);
  if (kind === 'call') return /(?:^|\.)(?:set|with)/i.test(name.text);
  return true;
}

function quotedPlace(text: string, name: Name, link: Link): Place | undefined {
  if (closesString(text, name, link)) return undefined;
  const isSql = /^password$/i.test(name.text) && /\b(?:USER|ROLE|with|encrypted) /i.test(name.before);
  const isInProse = link.kind === 'space' && !isSql && syntaxAfterSpace(name) === 'prose';
  // A call such as t("password", "Your password") has the form of one that sets a variable.
  const isAnyCall = link.kind === 'argument' && !isFlag(name) && !isVariableName(name.text);
  return {
    syntax: isInProse || isAnyCall ? 'prose' : 'quoted',
    read: (limit) => readQuoted(text, link.end, limit) ?? { start: link.end, end: link.end },
  };
}

/** In `"token=" + token`, the quote after the name ends a string and opens none. */
function closesString(text: string, name: Name, link: Link): boolean {
  const [, quote = '', first = ''] = /^(\\*["'`])(.?)/.exec(text.slice(link.end, link.end + 10)) ?? [];
  if (!quote || /[\p{L}\p{N}]/u.test(first)) return false;
  const earlier: string[] = (name.before + link.text).match(/\\{0,7}["'`]/g) ?? [];
  return earlier.filter((other) => other === quote).length % 2 === 1;
}

/** A space alone assigns after a flag, and in a Dockerfile, .netrc, redis.conf, `config set` and some shells. */
function syntaxAfterSpace(name: Name): Syntax {
  if (isFlag(name) || name.text === 'requirepass') return 'flag';
  const isDirective = /^ENV $|\b(?:config set|configure set|setenv|set -g?x|machine \S+ +login \S+) +$/.test(
    name.before,
  );
  return isDirective ? 'literal' : 'prose';
}

/** `name=value`, with no spaces. */
function placeAfterEquals(text: string, name: Name, start: number): Place | undefined {
  const isVariable = isVariableName(name.text);
  const close = name.before.slice(-48);
  if (/(?:[?&]|&amp;)$/.test(close)) return upTo(ENDS.query, text, start, 'literal');
  if (/; ?$/.test(close) && close.includes('=')) return upTo(ENDS.connectionString, text, start, 'literal');
  if (isFlag(name)) return wordAt(text, start, 'flag');

  const line = lineAround(name);
  if (!line) {
    const followsFlagOrField = /(?:=|(?:^| )(?:--?[\w-]+|\w+=\S*[^\s,]) )$/.test(close);
    return wordAt(text, start, isVariable || followsFlagOrField ? 'literal' : 'code');
  }
  // An indented `name=value,` is a keyword argument.
  if (!isVariable && line.isIndented) return wordAt(text, start, 'code');
  const firstWord = readUntil(/\s/, text, start, SAMPLE_LENGTH);
  if (firstWord.end === start) return undefined;
  if (COMMAND.test(text.slice(firstWord.end, firstWord.end + 80))) return wordAt(text, start, 'literal');
  const hasMoreFields = !isVariable && /;[A-Z][A-Za-z ]+=/.test(text.slice(start, firstWord.end + 24));
  return upTo(hasMoreFields ? ENDS.connectionString : line.ending, text, start, 'literal');
}

/** `name: value` alone on its line may be YAML or an INI file. With punctuation after the value, it is code. */
function placeOfSetting(text: string, name: Name, start: number): Place {
  const line = lineAround(name);
  if (!line) return wordAt(text, start, 'code');
  const wholeLine = upTo(line.ending, text, start, 'setting');
  const value = textOf(text, wholeLine.read(SAMPLE_LENGTH));
  const isOneWord = /^\S*[^\s,;.)}\\]$/.test(value);
  const isPlainWords = /^[a-z]+ [a-z ]+$/.test(value) && name.certainty === 'password';
  return isOneWord || isPlainWords ? wholeLine : wordAt(text, start, 'code');
}

/** How the line that a name starts is written. Undefined where the name starts none. */
function lineAround({ before }: Name): { isIndented: boolean; ending: RegExp } | undefined {
  const escapedBreak = before.lastIndexOf('\\n');
  const start = escapedBreak < 0 ? before : before.slice(escapedBreak + 2);
  if (!LINE_START.test(start)) return undefined;
  return {
    isIndented: /\s$/.test(start) && !start.endsWith('export '),
    ending: escapedBreak < 0 ? ENDS.line : ENDS.escapedLine,
  };
}

function isFlag(name: Name): boolean {
  return /^--?[A-Za-z]/.test(name.text);
}

function upTo(ending: RegExp, text: string, start: number, syntax: Syntax): Place {
  return { syntax, read: (limit) => trimEnd(text, readUntil(ending, text, start, limit), ' \t') };
}

function wordAt(text: string, start: number, syntax: Syntax): Place {
  return { syntax, read: (limit) => trimEnd(text, readUntil(ENDS.word, text, start, limit), ',;.)}\\') };
}
