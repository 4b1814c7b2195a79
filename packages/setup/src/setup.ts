import { join } from 'node:path';
import type { Adapter, Host, McpConfig } from '@confer/adapter-kit';
import { attempt, directCommand, findProgram, messageOf } from '@confer/host';
import { ConferError, type SetupInput, type SetupOutput } from '@confer/protocol';
import type { Edit } from './edit.js';
import { Files } from './files.js';
import { addRules, allowRequest, removeRules } from './rules.js';
import { addServer, removeServer, serverFlags } from './server.js';
import { addSkill, removeSkill } from './skill-files.js';
import { skills } from './skills.js';

interface SetupContext {
  host: Host;
  conferHome: string;
  adapters: readonly Adapter[];
  /** The command line that runs `confer`, for where it is not on PATH. */
  launcher?: readonly string[];
}

/** One thing that an agent is given. */
interface Item {
  file: string;
  what: string;
  add(files: Files): Edit;
  remove(files: Files): Edit;
}

/** Gives each installed agent Confer's skills and MCP server, or takes them away. A file at fault stops no other. */
export async function setup(context: SetupContext, input: SetupInput): Promise<SetupOutput> {
  const { host } = context;
  const { agent, remove = false, dryRun = false } = input;
  const able = context.adapters.filter(({ integrate }) => integrate?.skillsFolder || integrate?.mcpConfig);
  // An agent that was uninstalled still has what it was given.
  const chosen = agent?.length ? named(able, agent) : able.filter((adapter) => remove || findProgram(adapter, host));
  const notInstalled = agent?.length ? [] : able.filter((adapter) => !chosen.includes(adapter));
  const output: SetupOutput = {
    agents: chosen.map(({ kind }) => kind),
    notInstalled: notInstalled.map(({ kind }) => kind),
    changes: [],
    problems: [],
    warnings: [],
  };
  const installed = findProgram({ programs: ['confer'] }, host);
  // Agents start a server without a shell, so on Windows they cannot use `confer.cmd` itself.
  const direct = installed === undefined ? undefined : directCommand(installed, host);
  const command = [...(direct ?? context.launcher ?? ['confer']), 'mcp'];
  if (!installed && !remove && chosen.length > 0) {
    output.warnings.push(
      "Confer's commands are not on PATH, so agents can use only its MCP tools; `npm install -g` puts them there",
    );
  }

  const files = new Files(context.conferHome);
  const seen = new Set<string>();
  function change(kind: string, item: Item): void {
    const { file, what } = item;
    // Two agents can be pointed at one folder.
    if (seen.has(`${file} ${what}`)) return;
    seen.add(`${file} ${what}`);
    try {
      const edit = remove ? item.remove(files) : item.add(files);
      if (!edit) return;
      if ('leftBecause' in edit) {
        output.warnings.push(`${kind}: ${file} is left as it is: ${edit.leftBecause}`);
        return;
      }
      if (!dryRun) edit.apply();
      output.changes.push({ agent: kind, file, action: edit.action, what });
    } catch (error) {
      output.problems.push(`${kind}: ${file} was not changed: ${messageOf(error)}`);
    }
  }

  for (const adapter of chosen) {
    try {
      for (const item of await itemsFor(adapter, host, command, input)) change(adapter.kind, item);
    } catch (error) {
      // A third party's adapter has failed, and the error names it.
      output.problems.push(messageOf(error));
    }
  }
  return output;
}

async function itemsFor(adapter: Adapter, host: Host, command: string[], input: SetupInput): Promise<Item[]> {
  const { allow, remove } = input;
  const items: Item[] = [];
  const config = await serverConfig(adapter, host, command, input);
  if (config) {
    items.push({
      file: config.file,
      what: 'the MCP server',
      add: (files) => addServer(files, config),
      remove: (files) => removeServer(files, config),
    });
  }
  const rules = await adapter.integrate?.allowRules?.(host, allowRequest(allow?.tools ?? []));
  if (rules && (allow || remove)) {
    items.push({
      file: rules.file,
      what: 'the allow rules',
      add: (files) => addRules(files, rules),
      remove: (files) => removeRules(files, rules),
    });
  }
  const folder = await adapter.integrate?.skillsFolder?.(host);
  if (!folder) return items;
  for (const [name, content] of skills) {
    const file = join(folder, name, 'SKILL.md');
    items.push({
      file,
      what: `the skill ${name}`,
      add: (files) => addSkill(files, file, content),
      remove: (files) => removeSkill(files, file),
    });
  }
  return items;
}

/** A server that is there keeps its flags, which may be the user's own, unless other tool sets were asked for. */
async function serverConfig(
  { integrate }: Adapter,
  host: Host,
  command: string[],
  { tools, replacesTools }: SetupInput,
): Promise<McpConfig | undefined> {
  const bare = await integrate?.mcpConfig?.(host, command);
  // A file that cannot be read is reported when it is edited.
  const present = bare && attempt(() => serverFlags(bare));
  const wanted = tools ? ['--tools', tools.join(',')] : [];
  const flags = present && !replacesTools ? present : wanted;
  return integrate?.mcpConfig?.(host, [...command, ...flags]);
}

function named(able: readonly Adapter[], kinds: readonly string[]): Adapter[] {
  const wanted = kinds.map((kind) => kind.trim().toLowerCase());
  const unknown = wanted.find((kind) => !able.some((adapter) => adapter.kind === kind));
  if (unknown === undefined) return able.filter(({ kind }) => wanted.includes(kind));
  throw new ConferError('validation_error', `"${unknown}" cannot be set up`, {
    hint: `the agents are ${able.map(({ kind }) => kind).join(', ')}`,
  });
}
