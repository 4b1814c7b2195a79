import type { Command } from '../command.js';

interface Registration {
  summary: string;
  /** The executable that runs this command directly. */
  alias?: string;
  load(): Promise<Command>;
}

function entry<Module>(
  summary: string,
  load: () => Promise<Module>,
  pick: (module: Module) => Command,
  alias?: string,
): Registration {
  return { summary, alias, load: () => load().then(pick) };
}

const session = () => import('./session.js');
const spawn = () => import('./spawn.js');
const flow = () => import('./flow.js');
const serve = () => import('./serve.js');
const token = () => import('./token.js');
const adapter = () => import('./adapter.js');
const config = () => import('./config.js');
const store = () => import('./store.js');

/** Each command's code is loaded only when it runs. */
export const commands: Record<string, Registration> = {
  refer: entry(
    'List sessions, or read one',
    () => import('./refer.js'),
    (module) => module.refer,
    'vrefer',
  ),
  search: entry(
    'Search all sessions',
    () => import('./search.js'),
    (module) => module.search,
    'vsearch',
  ),
  self: entry(
    'Show a session with its parents and children',
    () => import('./self.js'),
    (module) => module.self,
    'vself',
  ),
  spawn: entry('Start an agent on a task, or a workflow of several', spawn, (module) => module.spawn, 'vspawn'),
  workflow: entry(
    'See who owes what in a workflow, and make a move',
    () => import('./workflow.js'),
    (module) => module.workflow,
    'vflow',
  ),
  tell: entry(
    'Send a message or a report, or read your inbox',
    () => import('./tell.js'),
    (module) => module.tell,
    'vtell',
  ),
  stat: entry(
    'Show what the launched sessions are doing',
    () => import('./stat.js'),
    (module) => module.stat,
    'vstat',
  ),
  'flow list': entry('List the protocol flows that can be run', flow, (module) => module.list),
  'flow check': entry("Show a flow definition's faults, with their places", flow, (module) => module.check),
  'flow run': entry(
    'Play one side of a flow against a participant',
    () => import('./flow-run.js'),
    (module) => module.run,
  ),
  'flow status': entry("Show a run's steps and findings, or list the runs", flow, (module) => module.status),
  'flow replay': entry('Work out the status of a recorded log', flow, (module) => module.replay),
  mcp: entry(
    'Serve sessions, workflows and flows as MCP tools, on stdio',
    () => import('./mcp.js'),
    (module) => module.mcp,
  ),
  open: entry('Look through sessions, workflows and flows in your browser', serve, (module) => module.open),
  serve: entry('Serve the page, the HTTP API and MCP', serve, (module) => module.serveCommand),
  push: entry(
    "Send chosen projects' conversations to a server",
    () => import('./push.js'),
    (module) => module.push,
  ),
  'token create': entry('Make a token for a user of the server', token, (module) => module.create),
  'token list': entry("List the server's tokens", token, (module) => module.list),
  'token revoke': entry('End a token', token, (module) => module.revoke),
  export: entry(
    'Save a session as Markdown, JSON or one HTML file',
    () => import('./export.js'),
    (module) => module.exportCommand,
  ),
  resume: entry('Print the command that reopens a session in its agent', session, (module) => module.resume),
  'session rename': entry('Give a session a name of your own', session, (module) => module.rename),
  'session archive': entry('Leave a session out of ordinary searches', session, (module) => module.archive),
  'session unarchive': entry('Bring an archived session back', session, (module) => module.unarchive),
  'session forget': entry("Remove sessions from Confer's files for good", session, (module) => module.forget),
  'session restore': entry('Let Confer see a forgotten session again', session, (module) => module.restore),
  setup: entry(
    "Give your agents Confer's skills and MCP server",
    () => import('./setup.js'),
    (module) => module.setup,
  ),
  sync: entry('Index and keep all conversations now, ahead of a search', store, (module) => module.sync),
  storage: entry('Show what Confer has stored, for each project', store, (module) => module.storage),
  doctor: entry(
    "Check each agent's files, and Confer's own",
    () => import('./doctor.js'),
    (module) => module.doctor,
  ),
  'config list': entry('Show all settings', config, (module) => module.list),
  'config get': entry('Print one setting', config, (module) => module.get),
  'config set': entry('Change a setting', config, (module) => module.set),
  'config unset': entry('Put a setting back to its default', config, (module) => module.unset),
  'adapter new': entry(
    'Make a working package for a new agent',
    () => import('./adapter-new.js'),
    (module) => module.create,
  ),
  'adapter add': entry('Use a third-party adapter', adapter, (module) => module.add),
  'adapter remove': entry('Stop using one', adapter, (module) => module.remove),
  'adapter list': entry('List the adapters, and what each can do', adapter, (module) => module.list),
  'adapter check': entry('Try an adapter on all its sessions', adapter, (module) => module.check),
  completion: entry(
    'Print completions for a shell',
    () => import('./completion.js'),
    (module) => module.completion,
  ),
  supervise: entry("Run a spawned tree's agents; Confer starts this itself", spawn, (module) => module.supervise),
};
