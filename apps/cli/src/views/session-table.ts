import { projectName } from '@confer/host';
import type { Session } from '@confer/protocol';
import { cut, padded, widthOf } from '../columns.js';
import { ending, whereabouts } from '../layout.js';
import type { Span, Style } from '../terminal.js';
import { age } from '../times.js';

const GAP = '  ';
/** Other columns give way until the name has this much. */
const MIN_NAME_WIDTH = 26;

type ColumnName = 'id' | 'when' | 'agent' | 'size' | 'branch' | 'name' | 'project';
type Cells = Record<ColumnName, string>;

const STYLES: Partial<Record<ColumnName, Style>> = { id: 'accent', size: 'dim', branch: 'dim', project: 'dim' };
const HEADINGS: Cells = {
  id: 'ID',
  when: 'WHEN',
  agent: 'AGENT',
  size: 'SIZE',
  branch: 'BRANCH',
  name: 'NAME',
  project: 'PROJECT',
};
/** In turn, a column is narrowed to this width. */
const SAVINGS: [ColumnName, number][] = [
  ['branch', 24],
  ['project', 24],
  ['branch', 14],
  ['project', 14],
  ['branch', 8],
  ['project', 8],
];
const LEFT_OUT_IN_TURN: ColumnName[] = ['size', 'branch', 'project', 'agent', 'when'];
/** A column is left out only where the name would have less than this. */
const BARE_NAME_WIDTH = 18;

interface Layout {
  /** Undefined in a pipe, where nothing is cut and times are whole. */
  width: number | undefined;
  without?: ColumnName[];
}

export function sessionTable(
  sessions: readonly Session[],
  { width, without = [] }: Layout,
): { heading: Span[]; rows: Span[][] } {
  const cells = sessions.map((session) => cellsOf(session, width !== undefined));
  const widths = new Map<ColumnName, number>();
  for (const column of Object.keys(HEADINGS) as ColumnName[]) {
    const widest = cells.reduce((most, row) => Math.max(most, widthOf(row[column])), 0);
    const isEmpty = widest === 0 && width !== undefined;
    if (!isEmpty && !without.includes(column)) widths.set(column, Math.max(widest, HEADINGS[column].length));
  }
  if (width !== undefined) fitTo(width, widths);

  const last = [...widths.keys()].at(-1);
  function line(row: Cells, styleOf: (column: ColumnName) => Style | undefined, session?: Session): Span[] {
    return [...widths].flatMap(([column, room]): Span | Span[] => {
      const text = cut(row[column], room) || (width === undefined ? '-' : '');
      const aligned = column === 'size' ? text.padStart(room) : text;
      const cell = column === last ? aligned : padded(aligned, room) + GAP;
      const tags = column === 'name' && session ? tagsOf(session) : '';
      if (!tags || !cell.startsWith(tags)) return { text: cell, style: styleOf(column) };
      return [{ text: tags, style: session?.stopped ? 'bad' : 'dim' }, { text: cell.slice(tags.length) }];
    });
  }
  return {
    heading: line(HEADINGS, () => 'dim'),
    rows: cells.map((row, at) => line(row, (column) => STYLES[column], sessions[at])),
  };
}

function fitTo(width: number, widths: Map<ColumnName, number>): void {
  const wanted = widths.get('name') ?? 0;
  const roomForName = (): number =>
    [...widths].reduce((left, [column, room]) => (column === 'name' ? left : left - room - GAP.length), width);
  for (const [column, narrower] of SAVINGS) {
    const room = widths.get(column) ?? 0;
    const isTight = roomForName() < Math.min(wanted, Math.max(MIN_NAME_WIDTH, width / 3));
    if (isTight && room > narrower) widths.set(column, narrower);
  }
  for (const column of LEFT_OUT_IN_TURN) if (roomForName() < Math.min(wanted, BARE_NAME_WIDTH)) widths.delete(column);
  widths.set('name', Math.max(1, Math.min(wanted, roomForName())));
}

function cellsOf(session: Session, isForPerson: boolean): Cells {
  const { ref, updatedAt, kind, bytes, branch = '', name, cwd } = session;
  const time = isForPerson ? age : (iso: string) => `${iso.slice(0, 16)}Z`;
  const project = isForPerson && cwd ? projectName(cwd) : cwd;
  return {
    id: ref,
    when: updatedAt ? time(updatedAt) : '',
    agent: kind,
    size: bytes === undefined ? '' : shortSize(bytes),
    branch,
    name: tagsOf(session) + name,
    project: project ?? '',
  };
}

/** They go before the name, where cutting it does not take them. */
function tagsOf(session: Session): string {
  const { archived, kept, remote, relation } = session;
  const tags = [
    ending(session),
    archived && 'archived',
    kept && 'kept',
    relation === 'subagent' && 'sub-agent',
    remote && whereabouts(session),
  ].filter(Boolean);
  return tags.length > 0 ? `[${tags.join(', ')}] ` : '';
}

/** At most four characters, as `ls -h` has it. */
function shortSize(bytes: number): string {
  let amount = bytes;
  for (const unit of ['B', 'k', 'M']) {
    if (amount < 999.5) return `${amount.toFixed(amount < 9.95 && unit !== 'B' ? 1 : 0)}${unit}`;
    amount /= 1000;
  }
  return `${amount.toFixed(amount < 9.95 ? 1 : 0)}G`;
}
