import { ANSWER_SYSTEM_PROMPT, type AnswerCapability, option } from '@confer/adapter-kit';

export const answer: AnswerCapability = {
  command: ({ model, effort }) => ({
    args: [
      ...['-p', '--no-session', '--no-tools', '--no-extensions', '--no-skills', '--no-prompt-templates'],
      // The empty addition keeps the user's APPEND_SYSTEM.md out.
      ...['--no-context-files', '--offline', '--system-prompt', ANSWER_SYSTEM_PROMPT, '--append-system-prompt', ''],
      ...option('--model', model),
      ...option('--thinking', effort),
    ],
  }),
};
