import { ANSWER_SYSTEM_PROMPT, type AnswerCommand, type AnswerRequest, option } from '@confer/adapter-kit';

export function command({ model, effort }: AnswerRequest): AnswerCommand {
  return {
    args: [
      ...['-p', '--no-session', '--no-tools', '--no-extensions', '--no-skills', '--no-prompt-templates'],
      // The empty addition keeps the user's APPEND_SYSTEM.md out.
      ...['--no-context-files', '--offline', '--system-prompt', ANSWER_SYSTEM_PROMPT, '--append-system-prompt', ''],
      ...option('--model', model),
      ...option('--thinking', effort),
    ],
  };
}
