import { join } from 'node:path';
import { ANSWER_SYSTEM_PROMPT, type AnswerCommand, type AnswerRequest, option } from '@confer/adapter-kit';

/** Everywhere that omp finds MCP servers and instructions. No flag turns these off. */
const SOURCES =
  'native agents agents-md agent-plugins claude claude-md claude-plugins cline codex cursor gemini github mcp-json omp-plugins opencode ssh-json vscode windsurf';

export function command({ model, effort, folder }: AnswerRequest): AnswerCommand {
  const overlay = join(folder, 'overlay.yml');
  return {
    args: [
      ...['-p', '--no-session', '--no-tools', '--no-extensions', '--no-skills', '--no-rules', '--no-lsp', '--no-title'],
      ...['--config', overlay, '--system-prompt', ANSWER_SYSTEM_PROMPT, '--append-system-prompt', ''],
      ...option('--model', model),
      ...option('--thinking', effort),
    ],
    files: {
      [overlay]: JSON.stringify({
        disabledProviders: SOURCES.split(' '),
        compaction: { enabled: false },
        memory: { backend: 'off' },
      }),
    },
  };
}
