import { mkdtempSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Adapter } from '@confer/adapter-kit';
import { findProgram, messageOf, replaceFile } from '@confer/host';
import { type BriefingInput, ConferError, type Handover } from '@confer/protocol';
import { temporaryFolder } from '../call.js';
import type { AgentContext, AskContext } from '../context.js';
import { briefSession, headline } from './briefing.js';

/** Saves a briefing in a private file, and gives the command that opens an agent on it. Nothing is run. */
export async function prepareHandover(context: AskContext, input: BriefingInput): Promise<Handover> {
  const { adapter, program } = await successorOf(context, input.with);
  const briefing = await briefSession(context, { ...input, with: adapter.kind });
  const folder = makeFolder(context);
  try {
    const file = join(folder, 'briefing.md');
    replaceFile(file, briefing.text);
    // Any user of the machine can see a command line, so it holds no more of the session than its name.
    const prompt = `${headline(briefing.session)}. First read the whole briefing in ${file} and then carry on where that session stopped.`;
    const start = await adapter.integrate?.startCommand?.({ prompt, readable: [folder] });
    const [named = '', ...args] = start?.argv ?? [];
    const argv = [findProgram({ programs: [named] }, context.host) ?? program, ...args];
    return { ...briefing, agent: adapter.kind, argv, prompt, needsPaste: start?.needsPaste === true, file };
  } catch (error) {
    rmSync(folder, { recursive: true, force: true });
    throw error;
  }
}

/** The installed agents that can be opened on a briefing. */
export async function listSuccessors({ adapters, host }: AgentContext): Promise<{ agents: string[] }> {
  const ready = adapters.filter((adapter) => adapter.integrate?.startCommand && findProgram(adapter, host));
  return { agents: ready.map(({ kind }) => kind) };
}

async function successorOf(context: AgentContext, named = ''): Promise<{ adapter: Adapter; program: string }> {
  const { adapters, host } = context;
  const able = adapters.filter(({ integrate }) => integrate?.startCommand);
  const installed = (await listSuccessors(context)).agents;
  const choice = installed.length > 0 ? `installed here: ${installed.join(', ')}` : 'none is installed here';
  const hint = `${choice}; --print gives the briefing for any other`;
  const wanted = named.trim().toLowerCase() || (installed.length === 1 ? installed[0] : undefined);
  if (!wanted) throw new ConferError('validation_error', 'name the agent to go on in, with --with', { hint });
  const adapter = able.find(({ kind }) => kind === wanted);
  if (!adapter) throw new ConferError('validation_error', `"${named}" is not an agent that can be opened`, { hint });
  const program = findProgram(adapter, host);
  if (!program) throw new ConferError('unavailable', `${adapter.kind} is not installed`, { hint });
  return { adapter, program };
}

function makeFolder(context: AgentContext): string {
  try {
    return mkdtempSync(join(temporaryFolder(context), 'confer-briefing-'));
  } catch (cause) {
    const hint = 'point TMPDIR at a folder that you can write';
    throw new ConferError('unavailable', `cannot save the briefing: ${messageOf(cause)}`, { hint, cause });
  }
}
