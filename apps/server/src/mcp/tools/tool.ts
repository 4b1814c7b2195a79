import type { OperationName } from '@confer/core';
import type { JsonObject } from '@confer/host';

export interface Tool {
  operation: OperationName;
  description: string;
  /** What a client shows when it asks the user for approval, where the name would not warn enough. */
  title?: string;
  /**
   * `reads` is free, and changes nothing but caches and which events were delivered, so clients may run it unasked.
   * `adds` may record, send or spend, and destroys nothing.
   */
  effect: 'reads' | 'adds' | 'changes';
  /** It sends to other programs or hosts. */
  reachesOut?: boolean;
  /** A second call with the same arguments changes nothing more. True of all that only read. */
  idempotent?: boolean;
  /** Fields of the operation's input that a model may not set. */
  withheld?: string[];
  /** Descriptions of input fields, in place of the operation's own. */
  fields?: Record<string, string>;
  /** Used where the caller gives none, so that a result fits in a context and comes in time. */
  defaults?: JsonObject;
  /** Leaves out of a result what a model seldom needs. */
  trim?(result: JsonObject, input: JsonObject): JsonObject;
  /** How to get what had to be cut. A tool without it bounds its own results. */
  forTheRest?: string;
  /** Cut from the start of its lists. */
  keepsNewest?: boolean;
}
