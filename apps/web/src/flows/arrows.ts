// The rows of the sequence diagram: every call that was made or refused, in its order, and then the steps to come.
import { latestFirst } from '@confer/host/pure';
import type { FlowExchangeRow, FlowRefusal, FlowStatus, StepState } from '@confer/protocol';
import type { Tone } from '../parts.js';
import { inWords } from '../wording.js';

export interface Arrow {
  key: string;
  label: string;
  /** It comes from the party that Confer plays. */
  isOutbound: boolean;
  tone: Tone;
  notes: (string | false | undefined)[];
  /** Undefined for what has not happened. */
  call?: Partial<FlowExchangeRow> & { at: string; payloadStart?: string };
}

export function arrowsOf(status: FlowStatus): Arrow[] {
  const { exchanges = [], refusals, sequence, extra_steps: extras } = status;
  const recorded = new Set(exchanges.flatMap(({ payload_id: id }) => id ?? []));
  const turnedAway = refusals.filter(({ payload_id: id = '' }) => !recorded.has(id));
  const happened = [...exchanges.map((row) => exchangeArrow(row, status)), ...turnedAway.map(refusalArrow)];
  happened.sort((a, b) => latestFirst(b.call?.at, a.call?.at));

  const open = [...sequence, ...extras].filter((step) => step.status !== 'COMPLETE');
  return [...happened, ...open.map((step, at) => stepArrow(step, at, status))];
}

function exchangeArrow(row: FlowExchangeRow, status: FlowStatus): Arrow {
  const { seq, action, direction, step_key: stepKey, payload_id: payloadId, ack } = row;
  const isForm = payloadId === undefined;
  const faults = [...status.missed_steps, ...status.findings].filter((fault) => fault.seq === seq);
  const step = [...status.sequence, ...status.extra_steps].find(({ key }) => key === stepKey);
  const request =
    row.request_payload_id && status.exchanges?.find((each) => each.payload_id === row.request_payload_id);
  const isFaulty = faults.length > 0 || (ack !== undefined && ack !== 'ACK');
  let tone: Tone = 'good';
  if (isFaulty) tone = 'bad';
  else if (!isForm && ack === undefined) tone = 'warn';
  return {
    key: `call ${seq}`,
    label: isForm ? (stepKey ?? action) : action,
    isOutbound: direction === 'outbound',
    tone,
    notes: [
      isForm ? 'form' : (ack ?? 'no answer'),
      step !== undefined && step.index < 0 && 'side channel',
      step?.repeat && !isFaulty && `${turnOf(row, status)} of ${step.repeat.of}`,
      request ? `replies to #${request.seq}` : undefined,
      ...new Set(faults.map(({ code }) => inWords(code))),
    ],
    call: row,
  };
}

/** Which of a repeated step's calls it is. Those that missed the step do not count. */
function turnOf({ seq, step_key: key }: FlowExchangeRow, { exchanges = [], missed_steps: missed }: FlowStatus): number {
  const soFar = exchanges.filter((each) => each.step_key === key && each.seq <= seq);
  return soFar.filter((each) => !missed.some((fault) => fault.seq === each.seq)).length;
}

function refusalArrow(
  { at, action, code, http_status, answer, payload_id, payload }: FlowRefusal,
  number: number,
): Arrow {
  return {
    key: `refusal ${number}`,
    label: action,
    isOutbound: false,
    tone: 'bad',
    notes: ['refused', inWords(code)],
    call: { at, http_status, answer, payload_id, payloadStart: payload },
  };
}

function stepArrow({ key, action, owner, status, index, repeat }: StepState, at: number, run: FlowStatus): Arrow {
  const isForm = action.includes('_FORM');
  const isDue = status !== 'WAITING' && !run.ended && !run.abandoned;
  const isOwn = owner === run.mock_role;
  return {
    key: `step ${at}`,
    label: isForm ? key : action,
    // A form's owner hosts it, and the other party submits it.
    isOutbound: isForm ? !isOwn : isOwn,
    tone: isDue ? 'accent' : undefined,
    notes: [
      isForm && 'form',
      index < 0 && 'side channel',
      repeat && `${repeat.of - repeat.done} more`,
      isDue && inWords(status),
    ],
  };
}
