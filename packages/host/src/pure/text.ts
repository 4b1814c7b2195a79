/** Cuts `text` to at most `length` units, ending in an ellipsis, and never inside a surrogate pair. */
export function shorten(text: string, length: number): string {
  return text.length <= length ? text : `${text.slice(0, Math.max(0, length - 1)).replace(/[\ud800-\udbff]$/, '')}…`;
}

export function oneLine(text: string): string {
  return text.replace(/\s{2,}|[^\S ]/g, ' ').trim();
}

export function count(amount: number, singular: string, plural = `${singular}s`): string {
  return `${amount} ${amount === 1 ? singular : plural}`;
}

/** A rough count that errs on the high side: four ASCII characters, or one other character, to a token. */
export function estimateTokens(text: string): number {
  const nonAscii = (Buffer.byteLength(text) - text.length) / 2;
  return Math.ceil((text.length - nonAscii) / 4 + nonAscii);
}

export function escapeRegExp(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
}

/** The last `length` units of `text`, after an ellipsis where there were more. */
export function tail(text: string, length: number): string {
  return text.length <= length ? text : `…${text.slice(-length).toWellFormed()}`;
}

/** Drops escape sequences and the characters that move a cursor or reorder text. Newlines and tabs stay. */
export function withoutControls(text: string): string {
  return text.replace(CONTROLS, (control) => (control.startsWith('\r') ? '\n' : ''));
}

const CONTROLS =
  /\r\n?|\x1b\[[0-?]{0,64}[ -/]{0,4}[@-~]|\x1b\][^\x07\x1b\n]{0,2048}(?:\x07|\x1b\\)|[\0-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g;
