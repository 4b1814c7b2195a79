import { shorten } from '@confer/host/pure';
import type { Exchange, MissedStep, Profile, StepState } from '@confer/protocol';
import { refusalOf } from './profile.js';

export type Code = MissedStep['code'];

/** An exchange that completed nothing. `row` is the step that it was meant for, where there is one. */
export function findingOf(
  profile: Profile,
  mockRole: string,
  exchange: Exchange,
  code: Code,
  row: StepState | undefined,
): MissedStep {
  const isCall = exchange.entryType === 'API';
  const action = isCall ? exchange.action : exchange.formType;
  const { parties, reply_prefix: prefix } = profile;
  const sender = senderOf(profile, mockRole, exchange);
  const ownerByName = prefix && action.startsWith(prefix) ? parties[1] : parties[0];
  // Where a profile names its replies, what is off the sequence goes by its name, as it does upstream.
  const goesByName = prefix && (code === 'NOT_FOUND' || code === 'OUT_OF_ORDER' || code === 'BEYOND');
  const finding: MissedStep = {
    action,
    owner: sender && !goesByName ? sender : ownerByName.name,
    code,
    reason: `${action} ${causeOf(profile, exchange, code, row)}`,
    expected_at_index: row ? row.index : -1,
    payload_ids: isCall ? [exchange.payloadId] : [],
    seq: exchange.seq ?? null,
    message_id: isCall ? exchange.messageId : null,
  };
  if (sender) finding.sender = sender;
  if (row) finding.step_key = row.key;
  if (!isCall) finding.form_id = exchange.formId;
  return finding;
}

function senderOf({ parties }: Profile, mockRole: string, exchange: Exchange): string | undefined {
  if (exchange.entryType !== 'API' || !exchange.direction) return undefined;
  return exchange.direction === 'outbound' ? mockRole : parties.find(({ name }) => name !== mockRole)?.name;
}

function causeOf(profile: Profile, exchange: Exchange, code: Code, row: StepState | undefined): string {
  switch (code) {
    case 'BEYOND':
      return 'came after the last step';
    case 'NOT_FOUND':
      return 'is not among the remaining steps: it is a late repeat, or not in the flow';
    case 'OUT_OF_ORDER':
      return `came early: it belongs to step ${row?.key}`;
    case 'WRONG_DIRECTION':
      return `came from the wrong side: it is for ${row?.owner} to send`;
    case 'WRONG_MESSAGE_ID':
      return 'does not carry the message id of the request that it answers';
    case 'UNACKNOWLEDGED':
      return 'was answered with neither an acceptance nor a refusal';
    case 'WRONG_FORM':
      return `was submitted for a form other than ${row?.key}`;
    case 'FORM_FAILED':
      return `${row?.key} was submitted with an error`;
    case 'REFUSED': {
      const cause = exchange.entryType === 'API' ? refusalOf(profile, exchange.response) : '';
      return cause ? `was refused (${shorten(cause, 300)})` : 'was refused';
    }
  }
}
