import type { Limits } from '@confer/protocol';
import { type Flags, usageError, type Values } from './command.js';

export const asFlag = {
  as: { type: 'string', value: 'SESSION', about: 'Act for this session' },
} as const satisfies Flags;

export const moveFlags = {
  round: { type: 'string', value: 'N', about: 'Refuse the move unless it belongs to this round' },
  'message-id': { type: 'string', value: 'ID', about: 'msg-<UUID>; a retry is harmless without one too' },
} as const satisfies Flags;

export const grantFlags = {
  allow: { type: 'list', value: 'COMMAND', about: "Let members run commands that start like this, such as 'npm test'" },
  'max-depth': { type: 'number', value: 'N', about: 'How deep spawned sessions may spawn others (3)' },
  'max-children': { type: 'number', value: 'N', about: 'How many sessions or tasks one may start (12)' },
  'max-rounds': { type: 'number', value: 'N', about: 'How many rounds a workflow may take (8)' },
  'max-turns': { type: 'number', value: 'N', about: 'How many turns one session may take (100)' },
  'turn-timeout': { type: 'number', value: 'SECONDS', about: 'How long one turn may take (1800)' },
  wait: { type: 'boolean', about: 'Show progress, print the result, and exit 0 only on completion' },
} as const satisfies Flags;

export function grantOf(flags: Values<typeof grantFlags>): { allow?: string[]; limits: Partial<Limits> } {
  const { 'max-depth': maxDepth, 'max-children': maxChildren, 'max-rounds': maxRounds, 'max-turns': maxTurns } = flags;
  return {
    allow: flags.allow,
    limits: { maxDepth, maxChildren, maxRounds, maxTurns, turnTimeout: flags['turn-timeout'] },
  };
}

export function moveOf({ round, 'message-id': messageId }: Values<typeof moveFlags>): {
  round?: number;
  messageId?: string;
} {
  if (round !== undefined && !/^\d{1,9}$/.test(round)) throw usageError(`--round takes a whole number, not "${round}"`);
  return { round: round === undefined ? undefined : Number(round), messageId };
}
