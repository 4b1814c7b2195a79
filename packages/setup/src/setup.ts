import { join } from 'node:path';
import type { Adapter, Host, McpConfig } from '@confer/adapter-kit';
import { attempt, directCommand, findProgram, messageOf } from '@confer/host';
import { ConferError, type SetupInput, type SetupOutput } from '@confer/protocol';
import { type Edit, serverEdit, serverFlags, skillEdit } from './edits.js';
import { Files } from './files.js';
import { addRules, allowRequest, removeRules } from './rules.js';
import { skills } from './skills.js';

interface SetupContext {
  host: Host;
  conferHome: string;
  adapters: readonly Adapter[];
  /** The command line that runs `confer`, for where it is not on PATH. */
  launcher?: readonly string[];
}

/** Gives each installed agent Confer's skills and MCP server, or takes them away. A file at fault stops no other. */
export async function setup(context: SetupContext, input: SetupInput): Promise<SetupOutput> {
  const { host } = context;
  const { agent, remove = false, dryRun = false, allow } = input;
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
  function change(kind: string, file: string, what: string, plan: () => Edit): void {
    // Two agents can be pointed at one folder.
    if (seen.has(`${file} ${what}`)) return;
    seen.add(`${file} ${what}`);
    try {
      const edit = plan();
      if (!edit) return;
      if ('leftBecause' in edit)
        return void output.warnings.push(`${kind}: ${file} is left as it is: ${edit.leftBecause}`);
      if (!dryRun) edit.apply();
      output.changes.push({ agent: kind, file, action: edit.action, what });
    } catch (error) {
      output.problems.push(`${kind}: ${file} was not changed: ${messageOf(error)}`);
    }
  }

  for (const { kind, integrate } of chosen) {
    const asked = async () =>
      [
        await serverConfig({ integrate }, host, command, input),
        await integrate?.skillsFolder?.(host),
        await integrate?.allowRules?.(host, allowRequest(allow?.tools ?? [])),
      ] as const;
    const [config, folder, rules] =
      (await asked().catch((error: unknown) => void output.problems.push(messageOf(error)))) ?? [];
    if (config) change(kind, config.file, 'the MCP server', () => serverEdit(files, config, remove));
    if (rules && (allow || remove))
      change(kind, rules.file, 'the allow rules', () => (remove ? removeRules : addRules)(files, rules));
    for (const [name, content] of folder ? skills : []) {
      const path = join(folder as string, name, 'SKILL.md');
      change(kind, path, `the skill ${name}`, () => skillEdit(files, path, remove ? undefined : content));
    }
  }
  return output;
}

/** A server that is there keeps its flags, which may be the user's own, unless other tool sets were asked for. */
async function serverConfig(
  { integrate }: Pick<Adapter, 'integrate'>,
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
