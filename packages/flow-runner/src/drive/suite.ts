import { count, oneLine, shorten, withHint } from '@confer/host';
import {
  ConferError,
  type Flow,
  type FlowResult,
  type FlowSuiteResult,
  type PlacedFault,
  type RunFlowSuiteInput,
  type SuiteFlow,
} from '@confer/protocol';
import { describeFault } from '@confer/protocol/internal';
import { firstErrorOfEachFile } from '../catalog/document.js';
import { loadPlace } from '../catalog/files.js';
import { buildName, buildOf, existingPath } from '../catalog/load.js';
import type { CatalogEntry } from '../catalog/loaded.js';
import { partiesOf, rolesOf, SCRIPTS_HINT } from '../catalog/runnable.js';
import type { FlowContext } from '../context.js';
import { withScripts } from '../published/flow.js';
import { openReceiver } from '../receiver/listeners.js';
import { inputsIn } from './plan.js';
import { assertOneTarget, play } from './run.js';

/** Runs a folder's flows one after another, since a participant's first call does not say which flow it opens. */
export async function runFlowSuite(context: FlowContext, input: RunFlowSuiteInput): Promise<FlowSuiteResult> {
  assertOneTarget(input);
  const started = performance.now();
  const folder = existingPath(context, input.folder);
  const { entries, faults } = loadPlace(context, folder);
  const broken = brokenFiles(faults);
  if (entries.length === 0 && broken.length === 0) {
    const hint = "name the config folder of a draft-* branch of ONDC's specifications, or a folder of definitions";
    throw new ConferError('not_found', `${folder} holds no flow`, { hint });
  }
  const chosen = entries.length > 0 ? choose(entries, input) : [];
  // What is wrong for every flow is said once, before any is run.
  inputsIn(context, input.inputs);
  await openReceiver(context, input.listen);

  // Flows that were named have all been found, so no broken file holds one.
  const areAllFound = Boolean(input.flows?.length) && chosen.length > 0;
  const flows = areAllFound ? [] : broken;
  const hasSeveralBuilds = new Set(chosen.map(({ flow }) => buildName(buildOf(flow)))).size > 1;
  for (const [index, entry] of chosen.entries()) {
    const name = hasSeveralBuilds ? `${buildName(buildOf(entry.flow))}: ${entry.flow.id}` : entry.flow.id;
    const label = oneLine(`[${index + 1}/${chosen.length}] ${name}`);
    context.onProgress?.({ stage: oneLine(name), done: index, total: chosen.length });
    const flow = await runOne(announcing(context, input, label), entry, input);
    flows.push(flow);
    const reason = flow.reason ? `: ${shorten(oneLine(flow.reason), 200)}` : '';
    if (!context.signal?.aborted) context.onProgress?.({ stage: `${label} ${flow.outcome}${reason}`, milestone: true });
  }
  const totals = { passed: 0, failed: 0, skipped: 0, error: 0 };
  for (const { outcome } of flows) totals[outcome]++;
  return { passed: totals.passed === flows.length, flows, totals, elapsed_ms: Math.round(performance.now() - started) };
}

/** Of a run's progress, only its first line is passed on: it tells the participant's owner which flow to serve, and where. */
function announcing(context: FlowContext, { demo }: RunFlowSuiteInput, label: string): FlowContext {
  let isTold = Boolean(demo);
  function onProgress({ stage }: { stage: string }): void {
    if (!isTold) context.onProgress?.({ stage: `${label}: ${stage}`, milestone: true });
    isTold = true;
  }
  return { ...context, onProgress };
}

/** A file that cannot be read may hold a flow that was asked for, so it fails the suite. */
function brokenFiles(faults: readonly PlacedFault[]): SuiteFlow[] {
  return firstErrorOfEachFile(faults).map((fault) => ({
    flow_id: fault.file,
    passed: false,
    outcome: 'error',
    reason: describeFault(fault),
    build: null,
    tags: [],
    file: fault.file,
  }));
}

function choose(entries: CatalogEntry[], { tags = [], flows = [], usecase, role }: RunFlowSuiteInput): CatalogEntry[] {
  let left = entries;
  if (usecase) left = narrow(left, 'use case', [usecase], (flow) => [buildOf(flow).usecase]);
  for (const tag of tags) left = narrow(left, 'tag', [tag], (flow) => flow.tags);
  if (flows.length > 0) left = narrow(left, 'id', flows, (flow) => [flow.id]);
  if (role) left = narrow(left, 'party', [role], partiesOf);
  return left;
}

/** The entries that have any of the wanted values. A value that none has is most likely misspelt, so it is an error. */
function narrow(
  entries: CatalogEntry[],
  what: string,
  wanted: string[],
  valuesOf: (flow: Flow) => string[],
): CatalogEntry[] {
  const isAmong = (value: string, values: string[]): boolean =>
    values.some((other) => other.trim().toLowerCase() === value.trim().toLowerCase());
  const known = [...new Set(entries.flatMap(({ flow }) => valuesOf(flow)))];
  const stranger = wanted.find((value) => !isAmong(value, known));
  if (stranger !== undefined) {
    const message = `of ${count(entries.length, 'flow')}, none has the ${what} "${stranger}"`;
    const hint = known.length > 0 ? `there are: ${shorten(known.join(', '), 2000)}` : undefined;
    throw new ConferError('not_found', message, { hint });
  }
  return entries.filter(({ flow }) => valuesOf(flow).some((value) => isAmong(value, wanted)));
}

async function runOne(context: FlowContext, entry: CatalogEntry, input: RunFlowSuiteInput): Promise<SuiteFlow> {
  const outline = withScripts(entry.flow, input.scripts);
  const ended = (outcome: SuiteFlow['outcome'], reason: string | null): SuiteFlow => {
    const { id, tags } = outline;
    return {
      flow_id: id,
      passed: outcome === 'passed',
      outcome,
      reason,
      build: buildOf(outline),
      tags,
      file: entry.file,
    };
  };
  if (context.signal?.aborted) return ended('skipped', 'the suite was interrupted');
  const role = input.role?.trim().toUpperCase() ?? outline.profile.parties[0].name;
  const scripted = rolesOf(outline).plays_with_scripts;
  const needsScripts = input.demo ? scripted.length > 0 : scripted.includes(role);
  if (needsScripts) return ended('skipped', `scripts make its payloads; ${SCRIPTS_HINT}`);
  try {
    const run = await play(context, withScripts(entry.load(), input.scripts), { ...input, role });
    return { ...ended(run.passed ? 'passed' : 'failed', reasonOf(run)), run };
  } catch (error) {
    return ended('error', withHint(ConferError.from(error)));
  }
}

function reasonOf({ passed, stopped, findings, missed_steps: missed, refusals }: FlowResult): string | null {
  if (passed) return null;
  const [finding] = findings;
  const refusal = refusals.find(({ fails_run: fails }) => fails);
  if (stopped) return stopped;
  if (finding) return `${finding.step_key}: ${finding.json_path}: ${finding.message}`;
  return missed[0]?.reason ?? `${refusal?.action} was refused (${refusal?.message})`;
}
