import { hint } from '../hints.js';
import { isPassword } from '../shapes.js';
import { endOf, lineBefore, matchesOf, type Span } from '../span.js';
import { readArgument, SAMPLE_LENGTH, textOf } from '../values.js';

/**
 * Flags whose meaning depends on the program: `-p` is a password to sshpass and a port to ssh. Each pattern ends
 * where the password starts. Flags that name a secret themselves, such as `--password`, are assignments.
 */
const FLAGS: { flag: RegExp; programs: RegExp }[] = [
  { flag: /^ -p$/, programs: /\b(?:mysql\w*|mariadb[\w-]*|7z) / },
  {
    flag: /^ -p $/,
    programs: /\bsshpass $|\b(?:(?:docker|podman|registry|az|oc|cf) login|mongo(?:sh|dump|restore)?) /,
  },
  { flag: /^ -P $/, programs: /\b(?:sqlcmd|bcp|zip|unzip|mosquitto_[ps]ub) / },
  { flag: /^ -a $/, programs: /\b(?:redis|valkey)-cli / },
  { flag: /^ -w $/, programs: /\bldap(?:search|add|modify) |add-generic-password / },
  { flag: /^ (?:-[uU]|--user|--proxy-user)[ =]?$/, programs: /\bcurl / },
  { flag: /^ -b $/, programs: /\bcurl / },
  { flag: /^ -pass(?:in|out|word)? pass:$/, programs: /\bopenssl / },
];
const ANY_FLAG = / -(?:pass(?:in|out|word)? pass:|-(?:proxy-)?user[ =]|[Pawb] |[puU] ?)/g;
const mayBePipedOrSql = hint(
  'password-stdin',
  'sudo -S',
  'with-token',
  'IDENTIFIED ',
  'identified by',
  'identified with',
);
/** `echo … | docker login --password-stdin`, and a password in SQL. */
const PIPED_OR_SQL =
  /\becho (?:-n )?(?=[^|\n]{1,200}\|[^|\n]{0,120}(?:--password-stdin|sudo -S|--with-token))|identified (?:with \w{1,40} )?by (?=\\{0,3}["'])/gi;

export function findCommandSecrets(text: string): Span[] {
  const found: Span[] = [];
  for (const match of matchesOf(ANY_FLAG, text)) {
    const row = FLAGS.find(({ flag }) => flag.test(match[0]));
    if (!row?.programs.test(commandBefore(text, match.index + 1))) continue;
    const password = readPassword(text, endOf(match), /^ -(?:[uU]|-)/.test(match[0]));
    if (!password) continue;
    found.push(password);
    ANY_FLAG.lastIndex = password.end;
  }
  if (!mayBePipedOrSql(text)) return found;
  for (const match of matchesOf(PIPED_OR_SQL, text)) {
    const password = readPassword(text, endOf(match), false);
    if (!password) continue;
    found.push(password);
    PIPED_OR_SQL.lastIndex = password.end;
  }
  return found;
}

/** The command that a position is in, with the lines that it continues. */
function commandBefore(text: string, position: number): string {
  const joined = text.slice(Math.max(0, position - 300), position).replace(/\\\r?\n/g, ' ');
  const line = lineBefore(joined, joined.length, joined.length);
  return line.split(/ \|\|? | && |; /).at(-1) ?? '';
}

function readPassword(text: string, position: number, followsUser: boolean): Span | undefined {
  const sample = readArgument(text, position, SAMPLE_LENGTH);
  const argument = textOf(text, sample);
  const skipped = followsUser ? argument.indexOf(':') + 1 : 0;
  if (followsUser && skipped === 0) return undefined;
  // A number after -p is a port that is published, as in "docker run --name mysql -p3306:3306".
  if (/^-|^\d+:\d+$/.test(argument) || !isPassword(argument.slice(skipped))) return undefined;
  return { start: sample.start + skipped, end: readArgument(text, position).end };
}
