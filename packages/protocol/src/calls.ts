// What the views that give a line to each tool call, or a list of changed files, know of calls.
import { withResults } from './layout.js';
import type { Detail, Message } from './message.js';

export interface Call {
  name: string;
  /** The command, file or pattern that the call is about. */
  subject: string;
  /** `unknown` where no result was saved, as for a call that is still running or was interrupted. */
  outcome: 'ok' | 'failed' | 'unknown';
  /** What a failed call printed. */
  failure?: string;
  changedFiles: string[];
}

/** The arguments that say most about a call, best first. A call's text has a `name: value` line for each. */
const TELLING_ARGUMENTS = [
  /^(command|cmd): /,
  /^(pattern|query|url): /,
  /^\w*(path|file): /i,
  /^(description|subject): /,
];
const COMMAND_IN_SCRIPT = /\b(?:cmd|command)"?: ?("(?:[^"\\\n]|\\.){1,2000}")/g;
const ARGUMENT = /^\w+:( |$)/;

/** The calls of a message that was read with `tools`. */
export function callsOf({ details }: Pick<Message, 'details'>): Call[] {
  const calls = withResults(details).filter(({ detail }) => detail.type === 'tool_call');
  return calls.map(({ detail, results }) => {
    const failed = results.find(({ isError, exitCode }) => isError || exitCode);
    const call = { name: detail.name ?? 'tool', subject: subjectOf(detail) };
    if (failed) return { ...call, outcome: 'failed', failure: failed.text, changedFiles: [] };
    return { ...call, outcome: results.length > 0 ? 'ok' : 'unknown', changedFiles: detail.changedFiles ?? [] };
  });
}

/** The shell command in a call's text, ready to be run. Undefined where there is none, or it is a list of words. */
export function commandOf(text: string): string | undefined {
  const [, ...values] = text.split(/^(?:command|cmd): /m);
  const isScript = values.length === 3 && /^-l?c\n$/.test(values[1] ?? '');
  if (values.length !== 1 && !isScript) return undefined;
  const lines = (values.at(-1) ?? '').split('\n');
  // The call's other arguments follow, a line for each.
  return lines.slice(0, lines.findLastIndex((line, at) => at === 0 || !ARGUMENT.test(line)) + 1).join('\n');
}

function subjectOf({ text, changedFiles = [], todos }: Detail): string {
  if (todos && !todos.isPartial) {
    const closed = todos.items.filter(({ state }) => state === 'closed');
    return `${closed.length} of ${todos.items.length} done`;
  }
  if (changedFiles.length > 0) return changedFiles.join(', ');
  const lines = text.split('\n', 200);
  const telling = TELLING_ARGUMENTS.find((argument) => lines.some((line) => argument.test(line)));
  if (!telling) return commandsInScript(text) || lines.join(' ');
  // A list of words repeats the name on each line, and a script goes on up to the next argument.
  const rest = lines.slice(lines.findIndex((line) => telling.test(line)));
  const end = rest.findIndex((line) => ARGUMENT.test(line) && !telling.test(line));
  const value = end < 0 ? rest : rest.slice(0, end);
  return value.map((line) => line.replace(telling, '')).join(' ');
}

/** Some agents call their tools from a script. */
function commandsInScript(script: string): string {
  const quoted = [...script.matchAll(COMMAND_IN_SCRIPT)].map(([, command = '']) => command.slice(1, -1));
  return quoted.map((command) => command.replace(/\\[nt]/g, ' ').replace(/\\(.)/g, '$1')).join('; ');
}
