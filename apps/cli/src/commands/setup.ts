import { count } from '@confer/host';
import type { SetupInput, SetupOutput } from '@confer/protocol';
import { readOnlyTools, type ToolSet, toolSets } from '@confer/server';
import { defineCommand, type Invocation } from '../command.js';
import { requireConsent } from '../consent.js';
import { table } from '../layout.js';
import { toolSetsOf } from '../tool-sets.js';

/** Every tool's description goes with each of an agent's requests, and few people test protocol flows. */
const OFFERED_SETS: ToolSet[] = ['sessions', 'workflows'];

const flags = {
  agent: {
    type: 'list',
    value: 'KIND',
    about: 'Only this agent, installed or not; repeat it, or use commas, for several',
  },
  tools: {
    type: 'list',
    value: 'SET',
    about: `The MCP tool sets, of ${toolSets.join(', ')} (the first two; with --yes, all)`,
  },
  allow: { type: 'boolean', about: 'Also let agents run the commands and tools that only read, without asking' },
  remove: { type: 'boolean', about: 'Take away all that setup has added' },
  yes: { type: 'boolean', short: 'y', about: 'Do not ask first' },
  'dry-run': { type: 'boolean', about: 'Only show what would change' },
  sync: { type: 'boolean', about: 'Index your sessions afterwards, without asking' },
} as const;

export const setup = defineCommand({
  usage: ['[--agent KIND] [--tools SET,...] [--allow] [--yes] [--dry-run]', '--remove'],
  flags,
  examples: [
    'confer setup',
    'confer setup --yes --allow --tools sessions --sync',
    'confer setup --remove --agent codex',
  ],
  async run(call) {
    const { flags: given, confer, terminal } = call;
    const offered = given.yes ? undefined : OFFERED_SETS;
    const tools = given.tools ? toolSetsOf(given.tools) : offered;
    const allow = { tools: readOnlyTools(tools) };
    const input: SetupInput = {
      agent: given.agent?.flatMap((kinds) => kinds.split(',')),
      remove: given.remove,
      tools,
      replacesTools: given.tools !== undefined,
      allow: given.allow && allow,
    };
    const isDry = given['dry-run'] === true;
    let result = await confer.setup({ ...input, dryRun: isDry || !given.yes });
    const isAsked = !isDry && !given.yes && result.changes.length > 0;
    if (isAsked) {
      for (const line of linesOf(result)) terminal.note(line);
      if (!given.tools && result.changes.some(({ action, what }) => action === 'add' && what === 'the MCP server')) {
        terminal.note(`The server gets the tools for ${OFFERED_SETS.join(' and ')}; --tools chooses others.`);
      }
      await requireConsent(terminal, 'Make these changes?', 'nothing was changed');
      result = await confer.setup(input);
    }
    if (!isDry && !given.yes && !given.allow && !given.remove)
      result = await offerRules(call, { ...input, allow }, result);
    terminal.warn(result.warnings);
    for (const problem of result.problems) terminal.note(`confer setup: ${problem}`);
    process.exitCode = result.problems.length > 0 ? 1 : 0;
    // Someone who was asked has seen the changes already.
    const changes = isDry || given.yes ? linesOf(result) : [];
    if (given.json) terminal.json(result);
    else for (const line of [...changes, ...summaryOf(result, isDry, given.remove)]) terminal.line(line);
    if (!isDry && !given.remove && result.agents.length > 0) await offerSync(call, isAsked);
  },
});

function linesOf({ changes }: SetupOutput): string[] {
  return table(changes.map(({ agent, action, what, file }) => [agent, `${action} ${what}`, file]));
}

function summaryOf(
  { agents, notInstalled, changes, problems }: SetupOutput,
  isDry: boolean,
  removes = false,
): string[] {
  if (agents.length === 0)
    return [`none of ${notInstalled.join(', ')} is on PATH; to set one up anyway: confer setup --agent <kind>`];
  const absent = notInstalled.length > 0 ? [`(not installed: ${notInstalled.join(', ')})`] : [];
  if (changes.length > 0) {
    const amount = count(changes.length, 'change');
    return [isDry ? `would make ${amount}` : `made ${amount}; agents see them in their next session`, ...absent];
  }
  if (problems.length > 0) return absent;
  return [removes ? 'there is nothing to remove' : `nothing to change for ${agents.join(', ')}`, ...absent];
}

/** What an agent may do unasked takes a yes of its own. `made` holds the other changes, which are done by now. */
async function offerRules(
  { confer, terminal }: Invocation<typeof flags>,
  input: SetupInput,
  made: SetupOutput,
): Promise<SetupOutput> {
  const offer = await confer.setup({ ...input, dryRun: true });
  if (offer.changes.length === 0) return made;
  const agents = offer.changes.map(({ agent }) => agent).join(' and ');
  const question = [...linesOf(offer), `Let ${agents} search and read your sessions without asking each time?`].join(
    '\n',
  );
  if (!(await terminal.confirm(question))) return made;
  const allowed = await confer.setup(input);
  return { ...allowed, changes: [...made.changes, ...allowed.changes] };
}

/** `--yes` is about the agents' files. A sync stores conversations, which takes a yes of its own. */
async function offerSync({ flags: given, confer, terminal }: Invocation<typeof flags>, mayAsk: boolean): Promise<void> {
  const reason = 'A sandboxed agent cannot save a search index.';
  if (!given.sync && !(mayAsk && (await terminal.confirm(`${reason} Index your sessions now?`)))) {
    terminal.note(`hint: ${reason} Make it now with \`confer sync\`.`);
    return;
  }
  const { sessions, warnings } = await confer.sync();
  terminal.warn(warnings);
  terminal.note(`indexed ${count(sessions, 'session')}`);
}
