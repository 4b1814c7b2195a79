import { count, oneLine, withoutControls } from '@confer/host';
import { cutAsItIs, widthOf } from '../columns.js';
import type { Span } from '../terminal.js';
import { sessionTable } from '../views/session-table.js';
import { previewLines } from './preview.js';
import type { PickerState } from './state.js';

/** From this width on, the preview is beside the list. */
const SIDE_BY_SIDE_COLUMNS = 140;
/** Below this height, there is no room for a preview under the list. */
const MIN_ROWS_WITH_PREVIEW = 10;
const DIVIDER: Span = { text: ' │ ', style: 'dim' };

/** All lines of the screen. None reaches the last column, where terminals differ in when they wrap. */
export function frameOf(
  state: PickerState,
  cursor: number,
  { columns, rows }: { columns: number; rows: number },
): Span[][] {
  const width = Math.max(1, columns - 1);
  const height = Math.max(1, rows - 2);
  const body = columns >= SIDE_BY_SIDE_COLUMNS ? sideBySide(state, width, height) : stacked(state, width, height);
  return [searchLine(state, cursor, width), ...body, lastLine(state, width)]
    .slice(0, rows)
    .map((line) => clipped(line, width));
}

function sideBySide(state: PickerState, width: number, height: number): Span[][] {
  const listWidth = Math.floor(width * 0.58);
  const preview = previewOf(state, width - listWidth - DIVIDER.text.length, height);
  return listLines(state, listWidth, height).map((line, at) => [
    ...filled(line, listWidth),
    DIVIDER,
    ...(preview[at] ?? []),
  ]);
}

function stacked(state: PickerState, width: number, height: number): Span[][] {
  if (height < MIN_ROWS_WITH_PREVIEW) return listLines(state, width, height);
  const listHeight = Math.ceil(height / 2);
  const rule: Span[] = [{ text: '─'.repeat(width), style: 'dim' }];
  return [...listLines(state, width, listHeight), rule, ...previewOf(state, width, height - listHeight - 1)];
}

function previewOf({ chosen, preview }: PickerState, width: number, height: number): Span[][] {
  return exactly(height, chosen ? previewLines(chosen, preview, { width, height }) : []);
}

function listLines(state: PickerState, width: number, height: number): Span[][] {
  const { rows, position, isEverywhere } = state;
  if (rows.length === 0) return exactly(height, [[], [{ text: `  ${whyEmpty(state)}` }]]);
  const first = position - (position % height);
  const page = rows.slice(first, first + height);
  const table = sessionTable(page, { width: width - 2, without: isEverywhere ? ['id'] : ['id', 'project'] });
  const lines = table.rows.map((line, at): Span[] => {
    if (first + at !== position) return [{ text: '  ' }, ...line];
    return filled([{ text: '> ' }, ...line], width).map(({ text }) => ({ text, style: 'chosen' }));
  });
  return exactly(height, lines);
}

function whyEmpty({ isBusy, failure, query, isEverywhere }: PickerState): string {
  if (isBusy) return '';
  if (failure) return oneLine(failure);
  if (!isEverywhere) return 'Nothing in this project. Tab looks in all projects.';
  return query.trim() ? 'No session has these words.' : 'No sessions. `confer doctor` shows where Confer looked.';
}

function searchLine(state: PickerState, cursor: number, width: number): Span[] {
  const { query, total, isEverywhere, isClosest, isBusy, progress } = state;
  const scope = isEverywhere ? 'in all projects' : 'here';
  const found = isClosest ? 'no match; the closest' : count(total, 'session');
  const status = cutAsItIs(isBusy ? progress || 'looking…' : `${found} ${scope}`, Math.floor(width / 2));
  const label = 'Search: ';
  const room = width - label.length - widthOf(status) - 2;
  // A long query scrolls, so that the cursor stays in sight.
  const before = [...query.slice(0, cursor)].slice(-width);
  while (before.length > 0 && widthOf(before.join('')) >= room) before.shift();
  const typed: Span[] = [{ text: label, style: 'accent' }, { text: `${before.join('')}▏${query.slice(cursor)}` }];
  return [...filled(typed, width - widthOf(status)), { text: status, style: 'dim' }];
}

function lastLine({ menu, notice, isEverywhere }: PickerState, width: number): Span[] {
  if (menu) {
    const agents = menu.agents.map(
      (agent, at): Span => (at === menu.position ? { text: `[${agent}]`, style: 'chosen' } : { text: ` ${agent} ` }),
    );
    const hint: Span = { text: '  ←→ Enter Esc', style: 'dim' };
    const label: Span = { text: 'Continue in: ', style: 'accent' };
    while (lengthOf([label, ...agents]) > width && agents[0]?.style !== 'chosen') agents.shift();
    return [label, ...agents, hint];
  }
  if (notice) return [{ text: oneLine(notice), style: 'highlight' }];
  const keys = [
    ['Enter', 'read'],
    ['^R', 'resume'],
    ['^O', 'continue in…'],
    ['^Y', 'copy id'],
    ['Tab', isEverywhere ? 'here' : 'widen'],
    ['Esc', 'quit'],
  ];
  return keys.flatMap(([key = '', action]): Span[] => [
    { text: key, style: 'bold' },
    { text: ` ${action}`, style: 'dim' },
    { text: '  ' },
  ]);
}

function exactly(height: number, lines: Span[][]): Span[][] {
  return Array.from({ length: height }, (_, at) => lines[at] ?? []);
}

function lengthOf(line: readonly Span[]): number {
  return line.reduce((sum, { text }) => sum + widthOf(text), 0);
}

function clipped(line: readonly Span[], width: number): Span[] {
  let left = width;
  return line.map(({ text, style }) => {
    const safe = withoutControls(text).replace(/[\n\t]/g, ' ');
    const kept = safe.trim() === '' ? safe.slice(0, Math.max(0, left)) : cutAsItIs(safe, left);
    left -= widthOf(kept);
    return { text: kept, style };
  });
}

function filled(line: readonly Span[], width: number): Span[] {
  const kept = clipped(line, width);
  return [...kept, { text: ' '.repeat(Math.max(0, width - lengthOf(kept))) }];
}
