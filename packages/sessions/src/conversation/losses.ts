import type { ReadReport } from '@confer/adapter-kit';
import { count } from '@confer/host';
import type { IndexState } from '@confer/store';

export type Losses = IndexState['losses'];

/** What a read could not use, on top of what the reads before its checkpoint could not. */
export function lossesOf(report: ReadReport, hasPrompt: boolean, earlier: Losses): Losses {
  const gaps = [...(earlier?.gaps ?? []), ...report.gaps];
  if (!hasPrompt && report.unknown.size > 0) {
    gaps.push(
      `no prompts were found, but records of types that Confer does not know: ${[...report.unknown.keys()].slice(0, 5).join(', ')}`,
    );
  }
  const corrupt = report.corrupt + (earlier?.corrupt ?? 0);
  const oversized = report.oversized + (earlier?.oversized ?? 0);
  return corrupt + oversized + gaps.length > 0 ? { corrupt, oversized, gaps: [...new Set(gaps)] } : undefined;
}

export function describeLosses(losses: Losses): string[] {
  if (!losses) return [];
  const { corrupt, oversized, gaps } = losses;
  return [
    ...(corrupt > 0 ? [`skipped ${count(corrupt, 'corrupt line')}`] : []),
    ...(oversized > 0 ? [`skipped ${count(oversized, 'line')} longer than 64 MiB`] : []),
    ...gaps,
  ];
}

export function lossNotice({ kind, id }: { kind: string; id: string }): string {
  return `${kind}'s files have lost messages of session ${id}, and show no rewind; Confer goes on showing them from its kept copy`;
}
