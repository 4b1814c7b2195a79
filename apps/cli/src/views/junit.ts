import type { ConferError, FlowResult } from '@confer/protocol';

interface Case {
  name: string;
  /** The element that says why it did not pass. */
  verdict?: 'failure' | 'skipped' | 'error';
  message?: string;
}

/** One case for each step and each finding. */
export function junitOf(result: FlowResult): string {
  const { flow_id, sequence, extra_steps: extras, missed_steps: findings, stopped, next, passed } = result;
  const cases = [...sequence, ...extras].map(({ index, key, status }, at): Case => {
    const name = index < 0 ? `side ${at - sequence.length + 1}: ${key}` : `${index + 1}: ${key}`;
    if (status === 'COMPLETE') return { name };
    if (status === 'WAITING') return { name, verdict: 'skipped', message: 'not reached' };
    return { name, verdict: 'failure', message: `${status}: ${stopped ?? next.message}` };
  });
  for (const [at, { code, reason }] of findings.entries())
    cases.push({ name: `finding ${at + 1}: ${code}`, verdict: 'failure', message: reason });
  if (!passed && cases.every(({ verdict }) => verdict !== 'failure'))
    cases.push({ name: 'run', verdict: 'failure', message: stopped ?? next.message });
  return suite(flow_id, cases, result.elapsed_ms);
}

export function junitOfError(flow: string, { message }: ConferError): string {
  return suite(flow, [{ name: 'run', verdict: 'error', message }], 0);
}

function suite(name: string, cases: Case[], elapsedMs: number): string {
  const amount = (kind: Case['verdict']): number => cases.filter(({ verdict }) => verdict === kind).length;
  const totals = `tests="${cases.length}" failures="${amount('failure')}" errors="${amount('error')}" skipped="${amount('skipped')}"`;
  const lines = cases.map(({ name: own, verdict, message = '' }) => {
    const start = `    <testcase classname="${escaped(name)}" name="${escaped(own)}"`;
    return verdict ? `${start}><${verdict} message="${escaped(message)}"/></testcase>` : `${start}/>`;
  });
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    '<testsuites>',
    `  <testsuite name="${escaped(name)}" ${totals} time="${elapsedMs / 1000}">`,
    ...lines,
    '  </testsuite>',
    '</testsuites>\n',
  ].join('\n');
}

/** XML cannot hold most control characters, even escaped. */
function escaped(text: string): string {
  return text
    .toWellFormed()
    .replace(/[\0-\x1f\ufffe\uffff]/g, ' ')
    .replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);
}
