import { ConferError, type ErrorCode } from '@confer/protocol';

/** Whether it is one of Confer's own errors, with one of these codes. */
export function failedWith(error: unknown, ...codes: ErrorCode[]): error is ConferError {
  return ConferError.is(error) && codes.includes(error.code);
}

/** An error in one line, with the way out behind it. */
export function withHint({ message, hint }: ConferError): string {
  return hint ? `${message}; ${hint}` : message;
}
