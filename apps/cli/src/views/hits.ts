import { count, escapeRegExp, oneLine } from '@confer/host';
import type { SearchHit, SearchMatch, SearchOutput } from '@confer/protocol';
import type { Invocation } from '../command.js';
import { states } from '../layout.js';
import { filterFlags } from '../shared-flags.js';
import type { Terminal } from '../terminal.js';

const SNIPPETS_SHOWN = 3;

interface SearchView {
  subject: string;
  role: string | undefined;
  suggest: Invocation['suggest'];
  /** The same search with some flags added, and some dropped. */
  again(added: string[], dropped?: string[]): string;
}

export function printHits(terminal: Terminal, result: SearchOutput, view: SearchView): void {
  const { hits, totalSessions, target, scope, notSearched } = result;
  const subject = `"${oneLine(view.subject)}"`;
  if (hits.length === 0) terminal.line('no matches');
  else if (target !== null) terminal.line(`=== 1 matching result for ${subject} in ${target} (${scope}) ===\n`, 'bold');
  else
    terminal.line(`=== ${hits.length} of ${totalSessions} matching sessions for ${subject} (${scope}) ===\n`, 'bold');
  for (const [at, hit] of hits.entries()) printHit(terminal, at + 1, hit, view);

  const { outOfScope, filteredOut, unreadable, caller, toolText } = notSearched;
  const isEmpty = hits.length === 0;
  const outside = count(outOfScope, `${scope === 'live' ? 'archived' : 'live'} session`);
  const footers = [
    isEmpty && `searched ${count(result.searchedSessions, 'session')}`,
    outOfScope > 0 && `not searched: ${outside}: ${view.again(['--all'], ['archived'])}`,
    filteredOut > 0 &&
      `not searched: ${count(filteredOut, 'session')} filtered out: ${view.again([], Object.keys(filterFlags))}`,
    unreadable > 0 && `not searched: ${count(unreadable, 'session')} that cannot be read: confer doctor`,
    caller && `not searched: your own session: ${view.again(['--session', caller])}`,
    isEmpty && view.role && `not searched: the other role's messages: ${view.again([], ['role'])}`,
    isEmpty && target !== null && `not searched: all other sessions: ${view.again([], ['session'])}`,
    isEmpty && toolText && result.query !== '' && `not searched: tool input and output: ${view.again(['--tools'])}`,
    totalSessions > hits.length &&
      `${count(totalSessions - hits.length, 'more session')}: ${view.again(['--limit', String(totalSessions)])}`,
  ];
  for (const footer of footers) if (footer) terminal.line(`(${footer})`, 'dim');
}

function printHit(terminal: Terminal, place: number, hit: SearchHit, { suggest }: SearchView): void {
  const { name, ref, kind, matchCount, matches, around } = hit;
  terminal.write(`[${place}] ${name} (${ref})`, 'accent');
  terminal.line(
    ` · ${kind}${states(hit)} · transcript · ${count(matchCount, 'match', 'matches')}${hit.nameMatched ? ' · name matches' : ''}`,
  );

  const best = matches.find(({ messageIndex }) => messageIndex === around?.messageIndex);
  const first = matches.slice(0, SNIPPETS_SHOWN);
  const shown = best && !first.includes(best) ? [...first.slice(0, -1), best] : first;
  for (const match of shown) printSnippet(terminal, match);
  if (matchCount > shown.length)
    terminal.line(`      ... ${count(matchCount - shown.length, 'more snippet')}, see --json`, 'dim');

  terminal.line(`    full transcript: ${suggest('vrefer', ref)}`, 'dim');
  if (around) {
    const read = suggest(
      'vrefer',
      ref,
      '--range',
      around.range.join(':'),
      ...(best?.inTool && !hit.kept ? ['--tools'] : []),
    );
    terminal.line(`    around msg ${around.messageIndex}: ${read}`, 'dim');
  }
  terminal.line();
}

function printSnippet(terminal: Terminal, { messageIndex, snippet, matched }: SearchMatch): void {
  terminal.write(`      [msg ${messageIndex}] `, 'dim');
  const alternatives = matched.filter(Boolean).map((text) => escapeRegExp(oneLine(text)));
  const pieces = alternatives.length > 0 ? snippet.split(new RegExp(`(${alternatives.join('|')})`)) : [snippet];
  for (const [at, piece] of pieces.entries()) terminal.write(piece, at % 2 === 1 ? 'highlight' : undefined);
  terminal.line();
}
