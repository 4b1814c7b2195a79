// Loaded on first use: most commands that read a workflow make no ids, and the module is slow to load.
const crypto = () => process.getBuiltinModule('node:crypto');

export const UUID = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i;

export function newId(): string {
  return crypto().randomUUID();
}

export function newMessageId(): string {
  return `msg-${newId()}`;
}

export function sha256(text: string): string {
  return crypto().createHash('sha256').update(text).digest('hex');
}
