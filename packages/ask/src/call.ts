import { mkdir, mkdtemp, writeFile } from 'node:fs/promises';
import { dirname, join, sep } from 'node:path';
import type { AnswerCommand, AnswerRequest } from '@confer/adapter-kit';
import {
  absolutePath,
  agentEnvironment,
  messageOf,
  removeTemporaryFolder,
  temporaryRoot,
  temporaryVariables,
} from '@confer/host';
import { maskSecrets } from '@confer/masking';
import type { AskPlan } from '@confer/protocol';
import type { Agent } from './agents.js';
import type { AgentContext } from './context.js';
import { askFailed, failureOf, Unusable } from './failure.js';
import { type Finished, MAX_OUTPUT_BYTES, runAgent } from './process.js';

/** Set for every agent that answers, so that nothing it starts can ask again. */
export const INSIDE_ASK = 'CONFER_ASKING';
/** Invisible, and enough to keep an agent from reading `@path` as a mention. */
const WORD_JOINER = '\u2060';

/** Puts one prompt to one agent, in an empty directory that is gone afterwards. */
export async function callAgent(
  context: AgentContext,
  agent: Agent,
  text: string,
  signal: AbortSignal,
): Promise<string> {
  const { kind, program, capability } = agent;
  const folder = await mkdtemp(join(temporaryFolder(context), 'confer-ask-')).catch((error: unknown) => {
    throw askFailed(
      `cannot make a temporary folder: ${messageOf(error)}`,
      'set TMPDIR, or ask from outside the sandbox',
    );
  });
  try {
    const request = requestOf(context, agent, folder);
    const { cwd, promptFile, probed } = request;
    const baseEnv = {
      ...agentEnvironment(context.adapters, context.host),
      [INSIDE_ASK]: '1',
      PWD: cwd,
      ...temporaryVariables(folder),
    };
    const run = ({ args, env }: AnswerCommand, input: string): Promise<Finished> =>
      runAgent([program, ...args], { cwd, env: { ...baseEnv, ...env }, input, signal });

    await mkdir(cwd);
    // One at a time, since some programs set up their home on first start, and race with themselves.
    for (const [name, probe] of Object.entries(capability.probes ?? {})) {
      const { exitCode, stdout } = await run(probe, '');
      if (exitCode === 0) probed[name] = stdout;
    }
    const command = await commandOf(agent, request);
    let prompt = text;
    for (const sigil of capability.sigils ?? '') prompt = prompt.split(sigil).join(sigil + WORD_JOINER);
    for (const [path, content] of Object.entries({ ...command.files, [promptFile]: prompt })) {
      if (!join(path).startsWith(folder + sep))
        throw new Unusable(`the ${kind} adapter would write outside its folder: ${path}`);
      await mkdir(dirname(path), { recursive: true });
      await writeFile(path, content, { mode: 0o600 });
    }

    const { exitCode, overflowed, stdout, stderr } = await run(command, prompt);
    if (exitCode === 126 || exitCode === 127)
      throw new Unusable(`${kind} cannot start: ${maskSecrets(stderr).trim().slice(-200)}`);
    if (overflowed) throw askFailed(`${kind} printed more than ${MAX_OUTPUT_BYTES / 2 ** 20} MiB`);
    if (exitCode !== 0)
      throw failureOf(kind, exitCode ? `exited with ${exitCode}` : 'was killed', `${stdout}\n${stderr}`, prompt);
    const answer = (await parsed(agent, stdout, request)).replaceAll(WORD_JOINER, '').trim();
    if (answer === '') throw failureOf(kind, 'gave no answer', stderr, prompt);
    return answer;
  } finally {
    removeTemporaryFolder(folder);
  }
}

export function temporaryFolder(context: AgentContext): string {
  return absolutePath(context, temporaryRoot(context.host));
}

/** What `callAgent` would run. */
export async function describeCall(context: AgentContext, agent: Agent): Promise<AskPlan['answerer']> {
  const { kind, program, capability } = agent;
  const { args, env = {} } = await commandOf(agent, requestOf(context, agent, '<temporary folder>'));
  const probes = Object.values(capability.probes ?? {}).map((probe) => [program, ...probe.args]);
  return { kind, argv: [program, ...args], env: Object.keys(env), probes };
}

function requestOf({ host }: AgentContext, { model, effort }: Agent, folder: string): AnswerRequest {
  return {
    host,
    model,
    effort,
    folder,
    cwd: join(folder, 'empty'),
    promptFile: join(folder, 'prompt.txt'),
    probed: {},
  };
}

async function commandOf({ kind, capability }: Agent, request: AnswerRequest): Promise<AnswerCommand> {
  try {
    return await capability.command(request);
  } catch (error) {
    throw new Unusable(`${kind} cannot be used: ${messageOf(error).split('\n')[0]}`);
  }
}

async function parsed({ kind, capability }: Agent, stdout: string, request: AnswerRequest): Promise<string> {
  try {
    return (await capability.parse?.(stdout, request)) ?? stdout;
  } catch (error) {
    throw failureOf(kind, 'gave no usable answer', messageOf(error), '');
  }
}
