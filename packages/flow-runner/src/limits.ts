const MIB = 1024 * 1024;
const MINUTE = 60_000;

export const limits = {
  payloadBytes: 16 * MIB,
  payloadValues: 2_000_000,
  /** Of all the bodies that the receiver holds at once. */
  receivingBytes: 64 * MIB,
  /** Of an acknowledgement or a form. */
  answerBytes: MIB,
  answerValues: 100_000,
  documentBytes: 64 * MIB,
  idLength: 200,
  sendMs: 15_000,
  /** For one JSONPath, or one check against a JSON Schema. */
  patternMs: 5000,
  /** For one call of a script, and for the whole engine that runs it. */
  scriptMs: 5000,
  scriptBytes: 256 * MIB,
  /** How far a payload's timestamp may be from Confer's clock. */
  clockMs: 10 * MINUTE,
  /** And as many warnings. */
  findingsPerCall: 20,
  sessionMs: 48 * 60 * MINUTE,
  expectationMs: 5 * MINUTE,
  /** Later ones still get their refusal, and are not recorded. */
  refusalsPerSession: 1000,
  exchangesPerAttempt: 20_000,
  chainLength: 20,
};
