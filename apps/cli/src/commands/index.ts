import type { Command, Registration } from '../command.js';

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
const login = () => import('./login.js');
const token = () => import('./token.js');
const adapter = () => import('./adapter.js');
const config = () => import('./config.js');
const store = () => import('./store.js');

/** The commands by the task that they serve, the daily ones first. Each one's code is loaded only when it runs. */
export const tasks: Record<string, Record<string, Registration>> = {
  'Find, read and pick up sessions': {
    pick: entry(
      'Choose a session to read or pick up; `confer` alone does too',
      () => import('./pick.js'),
      (module) => module.pick,
    ),
    continue: entry(
      'Carry a session on in another agent, with a briefing',
      () => import('./continue.js'),
      (module) => module.continueCommand,
    ),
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
    blame: entry(
      'Name the sessions behind a commit or some lines of code',
      () => import('./blame.js'),
      (module) => module.blame,
    ),
    resume: entry('Print the command that reopens a session in its agent', session, (module) => module.resume),
    export: entry(
      'Save a session as Markdown, JSON or one HTML file',
      () => import('./export.js'),
      (module) => module.exportCommand,
    ),
    usage: entry(
      'Show the tokens that sessions used, and what they cost',
      () => import('./usage.js'),
      (module) => module.usage,
    ),
    open: entry('Look through sessions, workflows and flows in your browser', serve, (module) => module.open),
  },
  'Hand work to other agents': {
    spawn: entry('Start an agent on a task, or a workflow of several', spawn, (module) => module.spawn, 'vspawn'),
    workflow: entry(
      'See who owes what in a workflow, and make a move',
      () => import('./workflow.js'),
      (module) => module.workflow,
      'vflow',
    ),
    stat: entry(
      'Show what the launched sessions are doing',
      () => import('./stat.js'),
      (module) => module.stat,
      'vstat',
    ),
    tell: entry(
      'Send a message or a report, or read your inbox',
      () => import('./tell.js'),
      (module) => module.tell,
      'vtell',
    ),
    self: entry(
      'Show a session with its parents and children',
      () => import('./self.js'),
      (module) => module.self,
      'vself',
    ),
  },
  'Set up': {
    setup: entry(
      "Give your agents Confer's skills and MCP server",
      () => import('./setup.js'),
      (module) => module.setup,
    ),
    doctor: entry(
      "Check each agent's files, and Confer's own",
      () => import('./doctor.js'),
      (module) => module.doctor,
    ),
    completion: entry(
      'Print completions for a shell',
      () => import('./completion.js'),
      (module) => module.completion,
    ),
    mcp: entry(
      'Serve sessions, workflows and flows as MCP tools, on stdio',
      () => import('./mcp.js'),
      (module) => module.mcp,
    ),
    'config list': entry('Show all settings', config, (module) => module.list),
    'config get': entry('Print one setting', config, (module) => module.get),
    'config set': entry('Change a setting', config, (module) => module.set),
    'config unset': entry('Put a setting back to its default', config, (module) => module.unset),
  },
  'Tidy up': {
    'session rename': entry('Give a session a name of your own', session, (module) => module.rename),
    'session archive': entry('Leave a session out of ordinary searches', session, (module) => module.archive),
    'session unarchive': entry('Bring an archived session back', session, (module) => module.unarchive),
    'session forget': entry("Remove sessions from Confer's files for good", session, (module) => module.forget),
    'session restore': entry('Let Confer see a forgotten session again', session, (module) => module.restore),
    sync: entry('Index and keep all conversations now, ahead of a search', store, (module) => module.sync),
    storage: entry('Show what Confer has stored, for each project', store, (module) => module.storage),
  },
  'Share with a team': {
    serve: entry('Serve the page, the HTTP API and MCP', serve, (module) => module.serveCommand),
    login: entry("Save a server's address and your token for it", login, (module) => module.login),
    logout: entry('Remove the saved login', login, (module) => module.logout),
    push: entry(
      "Send chosen projects' conversations to a server",
      () => import('./push.js'),
      (module) => module.push,
    ),
    'token create': entry('Make a token for a user of the server', token, (module) => module.create),
    'token list': entry("List the server's tokens", token, (module) => module.list),
    'token revoke': entry('End a token', token, (module) => module.revoke),
  },
  'Test a two-party protocol': {
    'flow list': entry('List the protocol flows that can be run', flow, (module) => module.list),
    'flow check': entry("Show a flow's faults, and the roles that it can be run in", flow, (module) => module.check),
    'flow run': entry(
      'Play one side of a flow against a participant',
      () => import('./flow-run.js'),
      (module) => module.run,
    ),
    'flow suite': entry(
      "Run a folder's flows, such as an ONDC build's",
      () => import('./flow-run.js'),
      (module) => module.suite,
    ),
    'flow status': entry("Show a run's steps and findings, or list the runs", flow, (module) => module.status),
    'flow replay': entry('Work out the status of a recorded log', flow, (module) => module.replay),
  },
  'Add an agent': {
    'adapter new': entry(
      'Make a working package for a new agent',
      () => import('./adapter-new.js'),
      (module) => module.create,
    ),
    'adapter add': entry('Use a third-party adapter', adapter, (module) => module.add),
    'adapter remove': entry('Stop using one', adapter, (module) => module.remove),
    'adapter list': entry('List the adapters, and what each can do', adapter, (module) => module.list),
    'adapter check': entry('Try an adapter on all its sessions', adapter, (module) => module.check),
  },
};

/** Confer runs these itself, so neither the help nor the completions offer them. */
const internalCommands: Record<string, Registration> = {
  supervise: entry("Run a spawned tree's agents; Confer starts this itself", spawn, (module) => module.supervise),
  __complete: entry(
    'Print what may follow the words of a command line',
    () => import('./complete.js'),
    (module) => module.complete,
  ),
};

export const publicCommands: Record<string, Registration> = Object.assign({}, ...Object.values(tasks));
export const commands: Record<string, Registration> = { ...publicCommands, ...internalCommands };
