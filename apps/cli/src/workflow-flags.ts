import type { Limits, ResumeWorkflowInput } from '@confer/protocol';
import { type Flag, type Flags, usageError, type Values } from './command.js';

export const asFlag = {
  as: { type: 'string', value: 'SESSION', about: 'Act for this session' },
} as const satisfies Flags;

export const moveFlags = {
  round: { type: 'string', value: 'N', about: 'Refuse the move unless it belongs to this round' },
  'message-id': { type: 'string', value: 'ID', about: 'msg-<UUID>; a retry is harmless without one too' },
} as const satisfies Flags;

export const grantFlags = {
  allow: { type: 'list', value: 'COMMAND', about: "Let members run commands that start like this, such as 'npm test'" },
  check: { type: 'list', value: 'COMMAND', about: 'A shell command that the work must pass; Confer runs it, as you' },
  'check-timeout': { type: 'number', value: 'SECONDS', about: 'How long one check may take (600)' },
  'max-depth': { type: 'number', value: 'N', about: 'How deep spawned sessions may spawn others (3)' },
  'max-children': { type: 'number', value: 'N', about: 'How many sessions or tasks one may start (12)' },
  'max-rounds': { type: 'number', value: 'N', about: 'How many rounds a workflow may take (8)' },
  'max-turns': { type: 'number', value: 'N', about: 'How many turns one session may take (100)' },
  'turn-timeout': { type: 'number', value: 'SECONDS', about: 'How long one turn may take (1800)' },
  wait: { type: 'boolean', about: 'Show progress, print the result, and exit 0 only on completion' },
} as const satisfies Flags;

const ROLES = ['plan', 'exec', 'review'] as const;
export const CHOICES = ['agent', 'model', 'effort'] as const;

/** `--plan-agent`, `--exec-model` and so on. They are read with `rolesOf`. */
export const roleFlags: Record<never, never> = Object.fromEntries(
  ROLES.flatMap((role) =>
    CHOICES.map((choice): [string, Flag] => {
      const more = role === 'plan' && choice === 'agent' ? '; self is you, or your session' : '';
      return [
        `${role}-${choice}`,
        { type: 'string', value: choice.toUpperCase(), about: `The ${choice} of this role${more}` },
      ];
    }),
  ),
);

export function rolesOf(flags: Record<string, unknown>): NonNullable<ResumeWorkflowInput['roles']> {
  const choiceOf = (role: string): object =>
    Object.fromEntries(CHOICES.map((choice) => [choice, flags[`${role}-${choice}`]]));
  return Object.fromEntries(ROLES.map((role) => [role, choiceOf(role)]));
}

export function grantOf(flags: Values<typeof grantFlags>): {
  allow?: string[];
  check?: string[];
  limits: Partial<Limits>;
} {
  const { 'max-depth': maxDepth, 'max-children': maxChildren, 'max-rounds': maxRounds, 'max-turns': maxTurns } = flags;
  return {
    allow: flags.allow,
    check: flags.check,
    limits: {
      maxDepth,
      maxChildren,
      maxRounds,
      maxTurns,
      turnTimeout: flags['turn-timeout'],
      checkTimeout: flags['check-timeout'],
    },
  };
}

export function moveOf({ round, 'message-id': messageId }: Values<typeof moveFlags>): {
  round?: number;
  messageId?: string;
} {
  if (round !== undefined && !/^\d{1,9}$/.test(round)) throw usageError(`--round takes a whole number, not "${round}"`);
  return { round: round === undefined ? undefined : Number(round), messageId };
}
