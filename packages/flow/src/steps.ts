import type { Step, StepState } from '@confer/protocol';
import { inputsOf } from './inputs.js';

export function isForm(type: string): boolean {
  return type === 'HTML_FORM' || type === 'DYNAMIC_FORM' || type === 'HTML_FORM_MULTI';
}

/** How many exchanges complete a step. */
export function timesOf({ repeat, type }: Step): number {
  return repeat !== undefined && repeat > 1 && !isForm(type) ? repeat : 1;
}

/** The row of a step that nothing has happened to. */
export function rowOf(step: Step, index: number, mockRole: string): StepState {
  const row: StepState = {
    key: step.key,
    action: step.type,
    owner: step.owner,
    actor: step.owner === mockRole ? 'mock' : 'np',
    status: 'WAITING',
    index,
    unsolicited: step.unsolicited === true,
    pair: step.pair ?? null,
    payload_ids: [],
  };
  if (step.description !== undefined) row.description = step.description;
  if (step.label !== undefined) row.label = step.label;
  return row;
}

/** Sets the status of a step whose turn it is. `isBusy` says that a send is under way. */
export function markDue(row: StepState, step: Step, isBusy: boolean): void {
  const isOurs = row.actor === 'mock';
  if (isForm(step.type)) {
    if (isOurs) row.status = isBusy ? 'RESPONDING' : 'WAITING-SUBMISSION';
    else row.status = isBusy ? 'PROCESSING' : 'INPUT-REQUIRED';
  } else if (!isOurs) {
    row.status = 'LISTENING';
  } else {
    const isGated = step.input !== undefined || step.manual || step.unsolicited;
    row.status = isGated && !isBusy && !row.send_state ? 'INPUT-REQUIRED' : 'RESPONDING';
  }
  if (row.status === 'INPUT-REQUIRED') row.inputs_required = inputsOf(step);
}
