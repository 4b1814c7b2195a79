import { costText, tokenText, usageNotes } from '@confer/host/pure';
import type { UsageGrouping, UsageOutput, UsageRow } from '@confer/protocol';
import type { VNode } from 'preact';
import { useTitle } from '../layout.js';
import { useChanges } from '../live.js';
import { Footnotes, Notice, Select, Waiting } from '../parts.js';
import { useQuery } from '../query.js';
import { link, numberIn, type Route, referenceOf, setParams } from '../route.js';
import { Scroll } from '../scroll.js';
import { Chart, lastDays } from './chart.js';

const PERIODS = [7, 30, 90, 365];
const GROUPINGS: UsageGrouping[] = ['model', 'agent', 'project', 'session'];
const PERIOD_NAMES = Object.fromEntries(PERIODS.map((length) => [length, `Last ${length} days`]));
const GROUPING_NAMES = Object.fromEntries(GROUPINGS.map((name) => [name, `By ${name}`]));
const MAX_ROWS = 50;
const REFRESH_MS = 2000;

export function UsageView({ route: { params } }: { route: Route }): VNode {
  useTitle('Usage');
  const period = PERIODS.find((length) => length === numberIn(params, 'days')) ?? 30;
  const by = GROUPINGS.find((name) => name === params.get('by')) ?? 'model';
  const version = useChanges('session', undefined, REFRESH_MS);
  const days = lastDays(period);
  const filter = { since: days[0]?.toISOString(), timeZone: Intl.DateTimeFormat().resolvedOptions().timeZone };
  const daily = useQuery('usage', { ...filter, by: 'day' }, version);
  const grouped = useQuery('usage', { ...filter, by }, version);
  return (
    <Scroll id="usage" label="Usage">
      <main class="usage">
        <header>
          <h1>Usage</h1>
          <Select
            label="Period"
            value={String(period)}
            options={PERIOD_NAMES}
            onChange={(days) => setParams({ days })}
          />
        </header>
        {!daily.data && <Waiting query={daily} />}
        {daily.data?.total.calls === 0 && (
          <Notice title="No usage in this period">
            <p>
              Choose a longer one, or run <code>confer usage</code> for all time.
            </p>
          </Notice>
        )}
        {daily.data && daily.data.total.calls > 0 && (
          <>
            <Totals report={daily.data} />
            <Chart days={days} report={daily.data} />
            <header>
              <h2>Where it went</h2>
              <Select label="Group by" value={by} options={GROUPING_NAMES} onChange={(by) => setParams({ by })} />
            </header>
            {grouped.data ? <Table report={grouped.data} /> : <Waiting query={grouped} />}
          </>
        )}
        {daily.data && <Footnotes notes={[...usageNotes(daily.data), ...daily.data.warnings]} />}
      </main>
    </Scroll>
  );
}

function Totals({ report: { total } }: { report: UsageOutput }): VNode {
  const figures = {
    [total.listPrice > 0 ? 'Cost at list price' : 'Cost']: costText(total),
    Input: tokenText(total.input),
    'Of that, cached': tokenText(total.cached),
    Output: tokenText(total.output),
  };
  return (
    <dl class="totals">
      {Object.entries(figures).map(([name, figure]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{figure}</dd>
        </div>
      ))}
    </dl>
  );
}

function Table({ report: { by, rows } }: { report: UsageOutput }): VNode {
  return (
    <table>
      {rows.length > MAX_ROWS && (
        <caption>
          The {MAX_ROWS} costliest of {rows.length}
        </caption>
      )}
      <thead>
        <tr>
          {[by, 'input', 'cached', 'output', 'cost'].map((name) => (
            <th key={name} scope="col">
              {name}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.slice(0, MAX_ROWS).map((row) => (
          <tr key={row.ref ?? row.key}>
            <th scope="row">{labelOf(row)}</th>
            <td>{tokenText(row.input)}</td>
            <td>{tokenText(row.cached)}</td>
            <td>{tokenText(row.output)}</td>
            <td>{costText(row)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function labelOf({ key, ref, kind = '', name }: UsageRow): VNode | string {
  if (key === null) return 'not saved';
  return ref ? <a href={link(['sessions', referenceOf({ ref, kind, sessionId: key })])}>{name}</a> : key;
}
