import { createReadStream } from 'node:fs';
import { count, oneLine, reasonOf, shorten } from '@confer/host';
import { ConferError, type FlowCatalog } from '@confer/protocol';
import { describeFault } from '@confer/protocol/internal';
import { defineCommand, required, usageError } from '../command.js';
import { table } from '../layout.js';
import { readText } from '../stdin.js';
import { printProjection } from '../views/flow.js';
import { printRuns } from '../views/flow-runs.js';

const MAX_LOG_MIB = 64;

type Roles = Pick<FlowCatalog['flows'][number], 'plays' | 'plays_with_scripts'>;

export const list = defineCommand({
  usage: ['[folder]'],
  flags: {},
  maxWords: 1,
  examples: ['confer flow list', 'confer flow list specs/config'],
  async run({ flags, words: [folder], confer, terminal, suggest }) {
    const result = await confer.listFlows({ folder });
    const { flows } = result;
    terminal.warn(result.warnings);
    if (flags.json) return terminal.json(result);
    if (flows.length === 0) return terminal.line(`${folder} holds no flow.`);
    const rows = flows.map((flow) => {
      const { flow_id, build, step_count, tags, description } = flow;
      const about = [build.domain, build.version, build.usecase].join(' ');
      return [flow_id, about, String(step_count), describeRoles(flow), tags.join(','), shorten(description, 60)].map(
        oneLine,
      );
    });
    for (const line of table([['FLOW', 'BUILD', 'STEPS', 'CONFER PLAYS', 'TAGS', ''], ...rows])) terminal.line(line);
    const scripts = flows.some((flow) => flow.plays_with_scripts.length > 0) ? ['--scripts'] : [];
    if (folder) {
      return terminal.line(
        `\nto watch them: ${suggest('confer', 'flow', 'suite', folder, '--demo', ...scripts)}`,
        'dim',
      );
    }
    const isUnique = (id: string): boolean =>
      flows.filter(({ flow_id }) => flow_id.toLowerCase() === id.toLowerCase()).length === 1;
    const runnable = flows.find(({ plays, flow_id }) => plays.length === 2 && isUnique(flow_id));
    if (runnable) {
      terminal.line(`\nto watch one: ${suggest('confer', 'flow', 'run', runnable.flow_id, '--demo')}`, 'dim');
    }
    terminal.line('to add your own: confer config set flows.folders <dir>', 'dim');
  },
});

function describeRoles({ plays, plays_with_scripts: scripted }: Roles): string {
  const parts = [];
  if (plays.length > 0) parts.push(plays.join(', '));
  if (scripted.length > 0) parts.push(`${scripted.join(', ')} with --scripts`);
  return parts.join('; ') || 'neither';
}

export const check = defineCommand({
  usage: ['[file|folder|flow id ...]'],
  flags: {},
  maxWords: Infinity,
  examples: ['confer flow check order.yaml', 'confer flow check'],
  async run({ flags, words, confer, terminal }) {
    const result = await confer.checkFlows({ targets: words });
    process.exitCode = result.ok ? 0 : 1;
    const errors = result.faults.filter(({ severity }) => severity === 'error');
    const error = errors[0] && { code: 'invalid_config', message: describeFault(errors[0]) };
    if (flags.json) return terminal.json({ ...result, error });
    const rows = result.roles.map((flow) => {
      const isPlayable = flow.plays.length + flow.plays_with_scripts.length === 2;
      return [flow.flow_id, describeRoles(flow), isPlayable ? '' : shorten(flow.lacks.join('; '), 200)].map(oneLine);
    });
    if (rows.length > 0) {
      for (const line of [...table([['FLOW', 'CONFER PLAYS', ''], ...rows]), '']) terminal.line(line);
    }
    for (const fault of result.faults) terminal.line(describeFault(fault));
    const faults = `${count(errors.length, 'error')}, ${count(result.faults.length - errors.length, 'warning')}`;
    terminal.line(
      `${count(result.flows.length, 'usable flow')} in ${count(result.files, 'file')}; ${faults}`,
      result.ok ? 'good' : 'bad',
    );
  },
});

export const replay = defineCommand({
  usage: ['<file|->'],
  flags: {},
  maxWords: 1,
  examples: ['confer flow replay log.json', 'cat log.json | confer flow replay - --json'],
  async run({ flags, words, confer, terminal }) {
    const file = required(words[0], 'the file');
    const source = file === '-' ? 'stdin' : file;
    const text = await readText(file === '-' ? process.stdin : createReadStream(file), MAX_LOG_MIB * 2 ** 20).catch(
      (cause: unknown) => {
        throw new ConferError('not_found', `cannot read ${source}: ${reasonOf(cause)}`, { cause });
      },
    );
    if (text === undefined) throw new ConferError('limit', `${source} is over ${MAX_LOG_MIB} MiB`);
    const result = await confer.replayFlow({ text, source });
    if (flags.json) terminal.json(result);
    else printProjection(terminal, result);
  },
});

export const status = defineCommand({
  usage: ['', '<session> [flow] [--transaction ID] [--offset N]'],
  flags: {
    transaction: { type: 'string', value: 'ID', about: 'An earlier attempt, by its transaction id' },
    offset: { type: 'number', value: 'N', about: 'Skip this many rows of each list' },
  },
  maxWords: 2,
  examples: ['confer flow status', 'confer flow status 5b1c09e2 retail_order'],
  async run({ flags, words: [session, flow], confer, terminal, suggest }) {
    const all = await confer.listFlowRuns({ session_id: session });
    if (!session && flags.transaction) throw usageError('--transaction needs the session');
    if (!session) return flags.json ? terminal.json(all) : printRuns(terminal, all);
    const [run, ...others] = all.runs.filter(({ flow_id }) => (flow ?? flow_id) === flow_id);
    if (!run) {
      const hint = '`confer flow status` lists the runs';
      throw new ConferError('not_found', `no session ${session} has a run${flow ? ` of ${flow}` : ''}`, { hint });
    }
    // Within one session, a transaction says which run is meant.
    const isOneSession = others.every((other) => other.session_id === run.session_id);
    if (others.length > 0 && !(flags.transaction && isOneSession)) {
      const commands = [run, ...others].map((one) => suggest('confer', 'flow', 'status', one.session_id, one.flow_id));
      throw new ConferError('ambiguous', `${session} means ${commands.length} runs`, {
        hint: `use one of:\n${commands.join('\n')}`,
      });
    }
    const { session_id, flow_id } = run;
    const page = { offset: flags.offset, limit: 1000, peek: true };
    const result = await confer.flowStatus({ session_id, flow_id, transaction_id: flags.transaction, ...page });
    if (flags.json) terminal.json(result);
    else printProjection(terminal, result);
  },
});
