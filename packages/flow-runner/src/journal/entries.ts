// What a flow session's stream holds. This is a stored format: add to it, and change nothing.

import type { JsonObject } from '@confer/host';
import type {
  Attention,
  CallExchange,
  FlowEnding,
  FlowEvent,
  FlowFinding,
  FlowRefusal,
  FlowSession,
  FormExchange,
  FormField,
  Profile,
} from '@confer/protocol';
import type { PlayableFlow } from '../published/flow.js';

/** A value that `isSingle` stands for itself, and not in a list. */
export type Saved = { key: string; values: unknown[]; appends?: boolean; isSingle?: boolean }[];

/** What a Beckn call's context said. `ids` and `uris` are by party. */
export interface Facts {
  domain?: string;
  version?: string;
  city?: string;
  ttl?: string;
  timestamp?: string;
  ids: Record<string, string | undefined>;
  uris: Record<string, string | undefined>;
}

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

interface CallNotes {
  digest?: string;
  sender?: Sender;
  chained?: boolean;
  httpStatus?: number;
  facts?: Facts;
}

export type LoggedCall = CallExchange & Notes & CallNotes;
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
    /** Absent in earlier releases' sessions, whose runs keep the status that they had. */
    tellsEnding?: boolean;
    /** Its build is one of ONDC's, so its refusals carry ONDC's codes. */
    isPublished?: boolean;
    /** Confer plays the other side too. */
    isDemo?: boolean;
  };
  'flow.closed': Record<string, never>;
  'flow.run': { flow: PlayableFlow; autoAdvance: boolean };
  'flow.advancing': { flowId: string; autoAdvance: boolean };
  'flow.bound': InAttempt & { transactionId: string };
  'flow.exchange': InAttempt & { exchange: Logged };
  'flow.resending': InAttempt & { seq: number; sender: Sender };
  'flow.answered': InAttempt & { seq: number; response: unknown; httpStatus?: number };
  /** A send that is `withdrawn` never left. */
  'flow.unanswered': InAttempt & { seq: number; withdrawn: boolean };
  'flow.fetched': InAttempt & { stepKey: string; fields: FormField[] };
  /** A claim on submitting a form, or with no sender the end of one. */
  'flow.submitting': InAttempt & { sender?: Sender };
  'flow.attention': InAttempt & Omit<Attention, 'at'>;
  'flow.found': InAttempt & { findings: FlowFinding[]; warnings: FlowFinding[] };
  'flow.refused': InAttempt & Omit<FlowRefusal, 'at'>;
  /** A refused call that names no run. Each unfinished run shows it. */
  'flow.stray': Omit<FlowRefusal, 'at'>;
  /** The process that is taking the run to its end. If it dies, the run has ended. */
  'flow.driven': InAttempt & { driver: Sender };
  'flow.ended': InAttempt & Omit<FlowEnding, 'at'>;
  'flow.abandoned': InAttempt & { reason?: string };
  'flow.event': Omit<FlowEvent, 'seq' | 'at'>;
  'flow.delivered': { through: number };
}

export type Entry = { [Type in keyof EntryData]: { type: Type; data: EntryData[Type] } }[keyof EntryData];
