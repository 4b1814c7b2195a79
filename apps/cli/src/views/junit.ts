import type { FlowRefusal, FlowResult } from '@confer/protocol';
import { describeFinding, unexplained } from './flow.js';

interface Case {
  name: string;
  /** The element that says why it did not pass. */
  verdict?: 'failure' | 'skipped' | 'error';
  message?: string;
  details?: string;
}

export interface Suite {
  name: string;
  cases: Case[];
  elapsedMs: number;
  /** What is worth knowing, and fails nothing. */
  notes: string[];
}

/** One case for each step, each finding, and each refused call that fails the run. */
export function suiteOf(result: FlowResult, name = result.flow_id): Suite {
  const { sequence, extra_steps: extras, findings, warnings, refusals, stopped, ended, next, passed } = result;
  const message = stopped ?? next.message;
  const details = ended?.body === undefined ? undefined : JSON.stringify(ended.body);
  const cases = [...sequence, ...extras].map(({ index, key, status }, at): Case => {
    const own = index < 0 ? `side ${at - sequence.length + 1}: ${key}` : `${index + 1}: ${key}`;
    if (status === 'COMPLETE') return { name: own };
    if (status === 'WAITING') return { name: own, verdict: 'skipped', message: 'not reached' };
    return { name: own, verdict: 'failure', message: `${status}: ${message}`, details };
  });
  const faults = [
    ...unexplained(result).map(({ code, reason }) => ({ code, reason })),
    ...findings.map((finding) => ({ code: finding.code, reason: describeFinding(finding) })),
  ];
  for (const [at, { code, reason }] of faults.entries()) {
    cases.push({ name: `finding ${at + 1}: ${code}`, verdict: 'failure', message: reason });
  }
  // Where the run has failed, any refused call may be the cause.
  const failing = refusals.filter((refusal) => refusal.fails_run || !passed);
  for (const [at, refusal] of failing.entries()) {
    const own = `refused call ${at + 1}: ${refusal.code}`;
    cases.push({ name: own, verdict: 'failure', message: describeRefusal(refusal), details: refusal.payload });
  }
  if (!passed && cases.every(({ verdict }) => verdict !== 'failure')) {
    cases.push({ name: 'run', verdict: 'failure', message });
  }
  const notes = [
    ...warnings.map((warning) => `warning ${warning.code}: ${describeFinding(warning)}`),
    ...(passed ? refusals : []).map((refusal) => `${describeRefusal(refusal)}\n${refusal.payload ?? ''}`),
  ];
  return { name, cases, elapsedMs: result.elapsed_ms, notes };
}

export function unrunSuite(name: string, verdict: 'error' | 'skipped', message: string): Suite {
  return { name, cases: [{ name: 'run', verdict, message }], elapsedMs: 0, notes: [] };
}

export function junitOf(suites: readonly Suite[]): string {
  const elapsedMs = suites.reduce((sum, suite) => sum + suite.elapsedMs, 0);
  const totals = totalsOf(
    suites.flatMap(({ cases }) => cases),
    elapsedMs,
  );
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites ${totals}>`,
    ...suites.flatMap(linesOf),
    '</testsuites>\n',
  ].join('\n');
}

function describeRefusal({ action, http_status: status, message }: FlowRefusal): string {
  return `${action} was refused with HTTP ${status}: ${message}`;
}

function linesOf({ name, cases, elapsedMs, notes }: Suite): string[] {
  const lines = cases.map(({ name: own, verdict, message = '', details }) => {
    const start = `    <testcase classname="${attribute(name)}" name="${attribute(own)}"`;
    if (!verdict) return `${start}/>`;
    const rest = details ? `>${text(details)}</${verdict}>` : '/>';
    return `${start}><${verdict} message="${attribute(message)}"${rest}</testcase>`;
  });
  if (notes.length > 0) lines.push(`    <system-out>${text(notes.join('\n'))}</system-out>`);
  return [`  <testsuite name="${attribute(name)}" ${totalsOf(cases, elapsedMs)}>`, ...lines, '  </testsuite>'];
}

function totalsOf(cases: readonly Case[], elapsedMs: number): string {
  const amount = (kind: Case['verdict']): number => cases.filter(({ verdict }) => verdict === kind).length;
  const amounts = `failures="${amount('failure')}" errors="${amount('error')}" skipped="${amount('skipped')}"`;
  return `tests="${cases.length}" ${amounts} time="${elapsedMs / 1000}"`;
}

/** XML cannot hold most control characters, even escaped. */
function text(content: string): string {
  return content
    .toWellFormed()
    .replace(/[\0-\x09\x0b-\x1f\ufffe\uffff]/g, ' ')
    .replace(/[&<>]/g, (character) => `&#${character.charCodeAt(0)};`);
}

function attribute(content: string): string {
  return text(content).replaceAll('\n', ' ').replaceAll('"', '&#34;');
}
