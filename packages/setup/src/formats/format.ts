import type { JsonObject } from '@confer/host';

export const SERVER_NAME = 'confer';

/** Edits one entry of a config file's text, and no other byte. Each method throws for text that it cannot edit safely. */
export interface ConfigFormat {
  parse(text: string): unknown;
  /** `section` holds the servers, and is added where it is missing. */
  add(text: string, section: string, entry: JsonObject): string;
  /** With `dropsSection`, a section that would be left empty goes too. */
  remove(text: string, section: string, dropsSection: boolean): string;
  /** What a file that did not exist starts from. */
  empty: string;
}

export function lineEndOf(text: string): string {
  return text.includes('\r\n') ? '\r\n' : '\n';
}
