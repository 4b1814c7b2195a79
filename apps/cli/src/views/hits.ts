import { count, escapeRegExp, oneLine } from '@confer/host';
import type { ClosestSession, SearchHit, SearchMatch, SearchOutput } from '@confer/protocol';
import type { Invocation } from '../command.js';
import { states } from '../layout.js';
import { filterFlags } from '../shared-flags.js';
import type { Terminal } from '../terminal.js';

const SNIPPETS_SHOWN = 3;

interface SearchView {
  subject: string;
  role: string | undefined;
  /** The page of matches that was asked for. */
  page: number | undefined;
  suggest: Invocation['suggest'];
  /** The same search with some flags added, and some dropped. */
  again(added: string[], dropped?: string[]): string;
}

export function printHits(terminal: Terminal, result: SearchOutput, view: SearchView): void {
  const { hits, closest, totalSessions, target, scope, notSearched } = result;
  const subject = `"${oneLine(view.subject)}"`;
  if (hits.length === 0)
    terminal.line(closest.length === 0 ? 'no matches' : 'no matches with every word in one message\n');
  else if (target !== null) terminal.line(`=== 1 matching result for ${subject} in ${target} (${scope}) ===\n`, 'bold');
  else
    terminal.line(`=== ${hits.length} of ${totalSessions} matching sessions for ${subject} (${scope}) ===\n`, 'bold');
  for (const [at, hit] of hits.entries()) printHit(terminal, at + 1, hit, view);
  if (closest.length > 0) {
    const sessions = count(closest.length, 'closest session');
    terminal.line(`=== ${sessions} for ${subject}: leads, not exact matches ===\n`, 'bold');
  }
  for (const [at, near] of closest.entries()) printHit(terminal, hits.length + at + 1, near, view);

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

function printHit(terminal: Terminal, place: number, hit: SearchHit | ClosestSession, view: SearchView): void {
  const { name, ref, kind, matchCount, matches, around } = hit;
  const { suggest, again, page } = view;
  const amount =
    'missed' in hit ? count(matchCount, 'partial match', 'partial matches') : count(matchCount, 'match', 'matches');
  terminal.write(`[${place}] ${name} (${ref})`, 'accent');
  terminal.line(` · ${kind}${states(hit)} · transcript · ${amount}${hit.nameMatched ? ' · name matches' : ''}`);
  if ('missed' in hit) printDifferences(terminal, hit);

  const shown =
    page === undefined ? matches.filter(({ rank, ordinal }) => (rank ?? ordinal) <= SNIPPETS_SHOWN) : matches;
  for (const match of shown) printSnippet(terminal, match);
  const left = matchCount - (page === undefined ? shown.length : (matches.at(-1)?.ordinal ?? matchCount));
  if (left > 0) {
    const next = again(['--session', ref, '--page', String((page ?? 0) + 1)], ['limit']);
    terminal.line(`      ... ${count(left, 'more snippet')}, see --json or: ${next}`, 'dim');
  }
  if (page !== undefined && matches.length === 0) terminal.line(`      nothing on page ${page}`, 'dim');

  terminal.line(`    full transcript: ${suggest('vrefer', ref)}`, 'dim');
  if (around) {
    const best = matches.find(({ messageIndex }) => messageIndex === around.messageIndex);
    const tools = best?.inTool && !hit.kept ? ['--tools'] : [];
    const bound = around.maxTokens ? ['--max-tokens', String(around.maxTokens)] : [];
    const read = suggest('vrefer', ref, '--range', around.range.join(':'), ...tools, ...bound);
    terminal.line(`    around msg ${around.messageIndex}: ${read}`, 'dim');
  }
  terminal.line();
}

function printDifferences(terminal: Terminal, { missed, respelt }: ClosestSession): void {
  const differences = respelt.map(({ typed, as }) => `has "${as}" for "${typed}"`);
  if (missed.length > 0) differences.push(`lacks: ${missed.join(', ')}`);
  if (differences.length > 0) terminal.line(`    ${oneLine(differences.join(' · '))}`, 'dim');
}

function printSnippet(terminal: Terminal, { messageIndex, snippet, matched }: SearchMatch): void {
  terminal.write(`      [msg ${messageIndex}] `, 'dim');
  const alternatives = matched.filter(Boolean).map((text) => escapeRegExp(oneLine(text)));
  const pieces = alternatives.length > 0 ? snippet.split(new RegExp(`(${alternatives.join('|')})`)) : [snippet];
  for (const [at, piece] of pieces.entries()) terminal.write(piece, at % 2 === 1 ? 'highlight' : undefined);
  terminal.line();
}
