// What a flow session's stream holds. This is a stored format: add to it, and change nothing.

import type { JsonObject } from '@confer/host';
import type {
  Attention,
  CallExchange,
  Flow,
  FlowEvent,
  FlowSession,
  FormExchange,
  FormField,
  Profile,
} from '@confer/protocol';

export type Saved = { key: string; values: unknown[]; appends?: boolean }[];

/** The process that is sending, and when its send will be over at the latest. */
export interface Sender {
  host: string;
  pid: number;
  until: string;
}

interface Notes {
  seq: number;
  stepKey?: string;
  saved?: Saved;
}

export type LoggedCall = CallExchange & Notes & { digest?: string; sender?: Sender; chained?: boolean };
export type LoggedForm = FormExchange & Notes & { fields?: JsonObject };
export type Logged = LoggedCall | LoggedForm;

interface InAttempt {
  flowId: string;
  attempt: number;
}

export interface EntryData {
  'flow.session': {
    view: FlowSession;
    profile: Profile;
    baseUrl: string;
    /** Where its receiver listens, unless a server has mounted it. */
    listen?: string;
    owner?: string;
  };
  'flow.closed': Record<string, never>;
  'flow.run': { flow: Flow; autoAdvance: boolean };
  'flow.advancing': { flowId: string; autoAdvance: boolean };
  'flow.bound': InAttempt & { transactionId: string };
  'flow.exchange': InAttempt & { exchange: Logged };
  'flow.resending': InAttempt & { seq: number; sender: Sender };
  'flow.answered': InAttempt & { seq: number; response: unknown };
  /** A send that is `withdrawn` never left. */
  'flow.unanswered': InAttempt & { seq: number; withdrawn: boolean };
  'flow.fetched': InAttempt & { stepKey: string; fields: FormField[] };
  /** A claim on submitting a form, or with no sender the end of one. */
  'flow.submitting': InAttempt & { sender?: Sender };
  'flow.attention': InAttempt & Omit<Attention, 'at'>;
  'flow.abandoned': InAttempt & { reason?: string };
  'flow.event': Omit<FlowEvent, 'seq' | 'at'>;
  'flow.delivered': { through: number };
}

export type Entry = { [Type in keyof EntryData]: { type: Type; data: EntryData[Type] } }[keyof EntryData];
