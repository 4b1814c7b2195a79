// Each exchange is offered to the main step that is due, and then to the side channel. One that neither takes is a retry,
// which joins the row that has its action and message id, or else a finding. A side-channel request adds a placeholder
// row for its reply. A send with no answer holds its step open until a later exchange shows that it arrived.
import type { Ack, CallExchange, Exchange, Flow, FormExchange, MissedStep, Step, StepState } from '@confer/protocol';
import { type Code, findingOf } from './findings.js';
import { identityOf } from './order.js';
import { ackOf } from './profile.js';
import { Sequence } from './sequence.js';
import { rowOf } from './steps.js';

type Row = StepState | MissedStep;

/** What is known of one action. */
interface Channel {
  /** By message id: the row that a repeat joins, or the reply that is awaited under it. */
  rows: Map<string, Row>;
  extra?: Step;
  /** A row of that step that nothing has happened to. */
  blank?: StepState;
  reply?: Channel;
}

const isFinding = (row: Row): row is MissedStep => 'code' in row;
const isPlaceholder = (row: Row | undefined): row is StepState =>
  row !== undefined && !isFinding(row) && row.index < 0 && row.status === 'WAITING' && !row.send_state;

/** Sorts exchanges, one by one, into main steps, side-channel steps and findings. */
export class Replay {
  readonly sequence: Sequence;
  readonly extras: StepState[] = [];
  readonly findings: MissedStep[] = [];
  readonly #channels = new Map<string, Channel>();
  readonly #forms = new Set<string>();
  readonly #ackOf: (response: unknown) => Ack;

  constructor(
    readonly flow: Flow,
    steps: readonly Step[],
    readonly mockRole: string,
  ) {
    this.sequence = new Sequence(steps, mockRole);
    this.#ackOf = ackOf(flow.profile);
    const byKey = new Map(flow.extraSequence.map((extra) => [extra.key, this.#channelOf(extra.type)]));
    for (const extra of flow.extraSequence) {
      const reply = extra.pair ? byKey.get(extra.pair) : undefined;
      Object.assign(this.#channelOf(extra.type), { extra, blank: rowOf(extra, -1, mockRole), reply });
    }
  }

  add(exchange: Exchange): void {
    if (this.sequence.rows[this.sequence.cursor]?.send_state) this.#settleBy(exchange);
    if (exchange.entryType === 'API') this.#addCall(exchange);
    else this.#addForm(exchange);
  }

  #addCall(call: CallExchange): void {
    const channel = this.#channelOf(call.action);
    const known = channel.rows.get(call.messageId);
    if (this.#offerMain(call, channel, known) || this.#offerExtra(call, channel, known)) return;
    if (known) known.payload_ids.push(call.payloadId);
    else channel.rows.set(call.messageId, this.#miss(call, call.action));
  }

  /** True when the step at the cursor took the call, or it became a finding there. */
  #offerMain(call: CallExchange, channel: Channel, known: Row | undefined): boolean {
    const due = this.sequence.rows[this.sequence.cursor];
    if (due?.action !== call.action || (call.duplicate && known)) return false;
    const isAwaited = this.sequence.isAwaitedId(call.messageId);
    if (isPlaceholder(known) && !isAwaited) return false;
    const stray = strayCode(call, due, isAwaited);
    // A stray may still be a side-channel step, or a retry of an earlier one.
    if (stray && (channel.extra || known)) return false;
    const fault = stray ?? this.#faultOf(call);
    if (fault) this.#refuse(call, channel, known, fault, due);
    else this.#takeMain(call, channel, due);
    return true;
  }

  #offerExtra(call: CallExchange, channel: Channel, known: Row | undefined): boolean {
    const row = known && !isFinding(known) ? known : undefined;
    if (!channel.blank || (row && (row.index >= 0 || row.status === 'COMPLETE'))) return false;
    const fault = isFromOwner(call, channel.blank) ? this.#faultOf(call) : 'WRONG_DIRECTION';
    if (fault) this.#refuse(call, channel, known, fault, channel.blank);
    else this.#takeExtra(call, channel, row);
    return true;
  }

  #addForm(form: FormExchange): void {
    const due = this.sequence.rows[this.sequence.cursor];
    const isDueType = due !== undefined && fillsType(form, due);
    const identity = identityOf(form);
    if (isDueType && form.formId === due.key && !form.error) {
      if (typeof form.seq === 'number') due.seq = form.seq;
      this.sequence.advance();
    } else if (!this.#forms.has(identity)) {
      if (isDueType) this.#find(form, form.formId === due.key ? 'FORM_FAILED' : 'WRONG_FORM', due);
      else this.#miss(form, form.formType);
    }
    this.#forms.add(identity);
  }

  #takeMain(call: CallExchange, channel: Channel, row: StepState): void {
    record(row, call);
    channel.rows.set(call.messageId, row);
    if (!call.sendState) this.sequence.advance(call.messageId);
  }

  #takeExtra(call: CallExchange, channel: Channel, awaited: StepState | undefined): void {
    const row = awaited ?? this.#newExtra(channel, call.messageId);
    record(row, call);
    if (!call.sendState) row.status = 'COMPLETE';
    if (awaited || !channel.reply) return;
    const answered = channel.reply.rows.get(call.messageId);
    if (answered && !isFinding(answered) && answered.index < 0) return;
    this.#newExtra(channel.reply, call.messageId).awaiting_message_id = call.messageId;
  }

  #newExtra(channel: Channel, messageId: string): StepState {
    const row = rowOf(channel.extra as Step, -1, this.mockRole);
    this.extras.push(row);
    channel.rows.set(messageId, row);
    return row;
  }

  /** A side-channel send with no answer did arrive if its reply came. */
  settleExtras(): void {
    for (const row of this.extras) {
      if (!row.send_state) continue;
      const reply = this.#channelOf(row.action).reply?.rows.get(row.message_id as string);
      if (reply && !isFinding(reply) && reply.status === 'COMPLETE') row.status = 'COMPLETE';
    }
  }

  /** A main send with no answer did arrive if the step after it follows. */
  #settleBy(exchange: Exchange): void {
    const sent = this.sequence.rows[this.sequence.cursor] as StepState;
    const following = this.sequence.following();
    if (following && follows(exchange, sent, following)) this.sequence.advance(sent.message_id);
  }

  #refuse(call: CallExchange, channel: Channel, known: Row | undefined, code: Code, row: StepState): void {
    if (known && isFinding(known)) {
      known.payload_ids.push(call.payloadId);
      return;
    }
    // A refused resend settles the send that it repeats.
    if (known?.send_state && known.status !== 'COMPLETE' && code !== 'WRONG_DIRECTION') delete known.send_state;
    const finding = this.#find(call, code, row);
    if (!known) channel.rows.set(call.messageId, finding);
  }

  #miss(exchange: Exchange, type: string): MissedStep {
    if (this.sequence.cursor >= this.sequence.rows.length) return this.#find(exchange, 'BEYOND');
    const later = this.sequence.firstOfType(type);
    return this.#find(exchange, later ? 'OUT_OF_ORDER' : 'NOT_FOUND', later);
  }

  #find(exchange: Exchange, code: Code, row?: StepState): MissedStep {
    const finding = findingOf(this.flow.profile, this.mockRole, exchange, code, row);
    this.findings.push(finding);
    return finding;
  }

  #faultOf(call: CallExchange): Code | undefined {
    const ack = call.sendState ? 'ACK' : this.#ackOf(call.response);
    if (ack === 'ACK') return undefined;
    return ack === 'NACK' ? 'REFUSED' : 'UNACKNOWLEDGED';
  }

  #channelOf(action: string): Channel {
    let channel = this.#channels.get(action);
    if (!channel) {
      channel = { rows: new Map(), extra: undefined, blank: undefined, reply: undefined };
      this.#channels.set(action, channel);
    }
    return channel;
  }
}

/** Why a call of the due step's action is not that step. */
function strayCode(call: CallExchange, due: StepState, hasAwaitedId: boolean | undefined): Code | undefined {
  if (!isFromOwner(call, due)) return 'WRONG_DIRECTION';
  return hasAwaitedId === false ? 'WRONG_MESSAGE_ID' : undefined;
}

/** Whether the exchange is the step after an unanswered send, and no repeat of that send. */
function follows(exchange: Exchange, sent: StepState, following: StepState): boolean {
  if (exchange.entryType === 'FORM') return fillsType(exchange, following) && exchange.formId === following.key;
  if (exchange.action !== following.action || !isFromOwner(exchange, following) || exchange.duplicate) return false;
  if (exchange.action === sent.action && isFromOwner(exchange, sent)) return false;
  return sent.pair !== following.key || exchange.messageId === sent.message_id;
}

function record(row: StepState, call: CallExchange): void {
  if (row.payload_ids.length === 0) row.payload_ids = [call.payloadId];
  else row.payload_ids.push(call.payloadId);
  row.message_id = call.messageId;
  if (typeof call.seq === 'number') row.seq = call.seq;
  if (call.sendState) {
    row.send_state = call.sendState;
    return;
  }
  row.ack = 'ACK';
  if (row.send_state) delete row.send_state;
}

function isFromOwner({ direction }: CallExchange, { actor }: StepState): boolean {
  return !direction || (direction === 'outbound') === (actor === 'mock');
}

/** A form of several pages is submitted like one of a single page. */
function fillsType({ formType }: FormExchange, { action }: StepState): boolean {
  return formType === action || (formType === 'HTML_FORM' && action === 'HTML_FORM_MULTI');
}
