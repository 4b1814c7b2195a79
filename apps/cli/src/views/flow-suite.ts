import { count, oneLine, shorten } from '@confer/host';
import type { FlowSuiteResult, SuiteFlow } from '@confer/protocol';
import type { Terminal } from '../terminal.js';
import { type Suite, suiteOf, unrunSuite } from './junit.js';

export function suitesOf({ flows }: FlowSuiteResult): Suite[] {
  const nameOf = namer(flows);
  return flows.map((flow) => {
    if (flow.run) return suiteOf(flow.run, nameOf(flow));
    return unrunSuite(nameOf(flow), flow.outcome === 'skipped' ? 'skipped' : 'error', flow.reason ?? '');
  });
}

export function printSuite(terminal: Terminal, result: FlowSuiteResult, { isStored }: { isStored: boolean }): void {
  const { flows, totals, passed } = result;
  const nameOf = namer(flows);
  for (const flow of flows.filter(({ outcome }) => outcome === 'failed' || outcome === 'error')) {
    terminal.line(`${flow.outcome}: ${oneLine(nameOf(flow))}`, 'bad');
    terminal.line(`  ${shorten(oneLine(flow.reason ?? ''), 500)}`);
    if (flow.run && isStored) terminal.line(`  confer flow status ${flow.run.session_id.slice(0, 8)}`, 'dim');
  }
  const skipped = flows.filter(({ outcome }) => outcome === 'skipped').map(({ reason }) => reason);
  for (const reason of new Set(skipped)) {
    terminal.line(
      `skipped ${count(skipped.filter((other) => other === reason).length, 'flow')}: ${reason}`,
      'highlight',
    );
  }
  const warned = flows.filter((flow) => flow.passed && flow.run?.warnings.length).length;
  const parts = [
    `${totals.passed} of ${count(flows.length, 'flow')} passed${warned > 0 ? ` (${warned} with warnings, which --json and --junit list)` : ''}`,
    totals.failed > 0 && `${totals.failed} failed`,
    totals.error > 0 && `${totals.error} could not be run`,
    totals.skipped > 0 && `${totals.skipped} skipped`,
  ];
  if (!passed) terminal.line();
  terminal.line(parts.filter(Boolean).join(', '), passed ? 'good' : 'bad');
}

/** Builds share many ids, so with several the name says which. */
function namer(flows: readonly SuiteFlow[]): (flow: SuiteFlow) => string {
  const buildOf = ({ build }: SuiteFlow): string => (build ? `${build.domain} ${build.version} ${build.usecase}` : '');
  const hasSeveral = new Set(flows.map(buildOf).filter(Boolean)).size > 1;
  return (flow) => (hasSeveral && flow.build ? `${buildOf(flow)}: ${flow.flow_id}` : flow.flow_id);
}
