import { ANSWER_SYSTEM_PROMPT, type AnswerCommand, type AnswerRequest, option } from '@confer/adapter-kit';

export function command({ model, effort }: AnswerRequest): AnswerCommand {
  return {
    args: [
      ...['-p', '--safe-mode', '--tools', '', '--strict-mcp-config'],
      ...['--disable-slash-commands', '--no-session-persistence'],
      ...['--system-prompt', ANSWER_SYSTEM_PROMPT],
      ...option('--model', model),
      ...option('--effort', effort),
    ],
    // Without the first, an @path in the prompt sends that file, even with no tools.
    env: { CLAUDE_CODE_DISABLE_ATTACHMENTS: '1', DISABLE_AUTO_COMPACT: '1' },
  };
}
