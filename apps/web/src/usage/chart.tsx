import { costText, tokenText, usageLine } from '@confer/host/pure';
import type { Usage, UsageOutput } from '@confer/protocol';
import type { VNode } from 'preact';
import { useState } from 'preact/hooks';

/** The start of each of the last so many days, up to today. */
export function lastDays(amount: number): Date[] {
  const now = new Date();
  return Array.from(
    { length: amount },
    (_, at) => new Date(now.getFullYear(), now.getMonth(), now.getDate() - (amount - 1 - at)),
  );
}

/** One bar for each day: of its cost or, where no cost is known, of its tokens. */
export function Chart({ days, report }: { days: Date[]; report: UsageOutput }): VNode {
  const showsCost = report.total.cost !== null;
  const amountOf = ({ cost, input, output }: Usage): number => (showsCost ? (cost ?? 0) : (input ?? 0) + (output ?? 0));
  const rows = new Map(report.rows.map((row) => [row.key, row]));
  const [highest = report.total] = report.rows.toSorted((a, b) => amountOf(b) - amountOf(a));
  const largest = amountOf(highest) || 1;
  const describe = (day: Date): string => {
    const row = rows.get(keyOf(day));
    return `${nameOf(day)}: ${row ? usageLine(row) : 'no usage'}`;
  };
  // A finger cannot hover, so a day's figures are written out below the chart.
  const [pointedAt, setPointedAt] = useState<string>();
  const usedDays = days.filter((day) => rows.has(keyOf(day)));
  const described = days.find((day) => keyOf(day) === pointedAt) ?? usedDays.at(-1);
  return (
    <figure class="chart">
      <figcaption>
        {showsCost ? 'Cost' : 'Tokens'} by day, at most {showsCost ? costText(highest) : tokenText(largest)}
      </figcaption>
      <ol>
        {days.map((day) => {
          const key = keyOf(day);
          const row = rows.get(key);
          return (
            <li
              key={key}
              aria-label={describe(day)}
              data-described={String(day === described)}
              onPointerEnter={() => setPointedAt(key)}
            >
              {row && <span style={{ height: `${(amountOf(row) / largest) * 100}%` }} />}
            </li>
          );
        })}
      </ol>
      <div class="axis" aria-hidden="true">
        <span>{nameOf(days[0])}</span>
        <span>{nameOf(days.at(-1))}</span>
      </div>
      {described && <p>{describe(described)}</p>}
    </figure>
  );
}

/** As a report names it: the local date, in ISO form. */
function keyOf(day: Date): string {
  return new Date(Date.UTC(day.getFullYear(), day.getMonth(), day.getDate())).toISOString().slice(0, 10);
}

function nameOf(day: Date | undefined): string | undefined {
  return day?.toLocaleDateString(undefined, { dateStyle: 'medium' });
}
