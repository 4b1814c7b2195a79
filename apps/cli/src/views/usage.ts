import { costText, oneLine, tokenText, usageNotes } from '@confer/host';
import type { Usage, UsageOutput, UsageRow } from '@confer/protocol';
import { padded, widthOf } from '../columns.js';
import type { Terminal } from '../terminal.js';

const HEADINGS = ['input', 'cached', 'written', 'output', 'cost'];
const GAP = '  ';
const MIN_LABEL_WIDTH = 10;
const [MIN_BAR_WIDTH, MAX_BAR_WIDTH] = [6, 24];
const EIGHTHS = ['', '▏', '▎', '▍', '▌', '▋', '▊', '▉'];

export function printUsage(terminal: Terminal, report: UsageOutput): void {
  if (report.rows.length === 0) terminal.line('no usage');
  else printTable(terminal, report);
  const notes = usageNotes(report);
  if (notes.length > 0) terminal.line(`\n${notes.map((note) => `(${note})`).join('\n')}`, 'dim');
}

/** In a pipe, labels are whole and there are no bars. */
function printTable(terminal: Terminal, { by, rows, total }: UsageOutput): void {
  const labels = [by, ...rows.map(labelOf), 'total'];
  const figures = rightAligned([HEADINGS, ...[...rows, total].map(figuresOf)]);
  const columns = terminal.isInteractive ? terminal.size.columns : Infinity;
  const room = columns - (figures[0]?.length ?? 0) - 2 * GAP.length;
  const widest = labels.reduce((width, label) => Math.max(width, widthOf(label)), 0);
  const labelWidth = Math.min(widest, Math.max(MIN_LABEL_WIDTH, room - MIN_BAR_WIDTH));
  const barWidth = terminal.isInteractive ? Math.max(0, Math.min(MAX_BAR_WIDTH, room - labelWidth)) : 0;
  const lines = labels.map((label, at) => fitted(label, labelWidth, by === 'project') + GAP + figures[at]);

  // The bars show cost or, where none is known, tokens.
  const amounts = rows.map((row) => (total.cost === null ? (row.input ?? 0) + (row.output ?? 0) : (row.cost ?? 0)));
  const largest = amounts.reduce((most, amount) => Math.max(most, amount), 0);
  terminal.line(lines[0], 'dim');
  for (const [at, amount] of amounts.entries()) {
    terminal.write(lines[at + 1] ?? '');
    if (barWidth > 0 && amount > 0) terminal.write(GAP + bar((amount / largest) * barWidth), 'accent');
    terminal.line();
  }
  terminal.line(lines.at(-1), 'bold');
}

function labelOf({ key, ref, name }: UsageRow): string {
  return oneLine(ref ? `${ref} ${name}` : (key ?? '(not saved)'));
}

function figuresOf(usage: Usage): string[] {
  const { input, cached, cacheWrite, output } = usage;
  return [...[input, cached, cacheWrite, output].map(tokenText), costText(usage)];
}

function rightAligned(rows: string[][]): string[] {
  const widths = HEADINGS.map((_, at) => rows.reduce((width, row) => Math.max(width, row[at]?.length ?? 0), 0));
  return rows.map((row) => row.map((cell, at) => cell.padStart(widths[at] ?? 0)).join(GAP));
}

/** A directory is known by its end. */
function fitted(label: string, width: number, keepsEnd: boolean): string {
  const characters = [...label];
  let text = label;
  while (widthOf(text) > width) {
    characters.splice(keepsEnd ? 0 : -1, 1);
    text = keepsEnd ? `…${characters.join('')}` : `${characters.join('')}…`;
  }
  return padded(text, width);
}

function bar(width: number): string {
  const eighths = Math.max(1, Math.round(width * 8));
  return '█'.repeat(Math.floor(eighths / 8)) + EIGHTHS[eighths % 8];
}
