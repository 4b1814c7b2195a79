import type { Tool } from './tool.js';

/** Clients give up on a call after 60 s. The rest of that minute is for the work before and after the wait. */
const WAIT_SECONDS = 50;
const WAIT = {
  defaults: { timeout: WAIT_SECONDS },
  fields: { timeout: `Seconds to wait; ${WAIT_SECONDS} by default. Most clients give up at 60, so call again instead` },
};

const CLI = 'The command `vflow` prints it whole.';

const REFUSABLE = 'Refused when the setting mcp.allowCommands is false';
const ALLOW = `Widens the members' rights: they may run any shell command that starts with one of these, without asking. ${REFUSABLE}`;
const SETUP = `A shell command that prepares each new worktree. It runs as the user, outside any sandbox, without asking. ${REFUSABLE}`;

const CHECK = `Shell commands that the work must pass. They run the executor's code as the user, outside any sandbox. ${REFUSABLE}`;

export const workflows: Record<string, Tool> = {
  workflow_list: {
    operation: 'listWorkflows',
    description: 'List the workflows that a session is in, or all of them, with who owes the next move.',
    effect: 'reads',
    forTheRest: 'Name a session, or use workflow_status.',
  },
  workflow_status: {
    operation: 'workflowStatus',
    description: "Show a workflow's state, round and next move.",
    effect: 'reads',
    forTheRest: CLI,
  },
  workflow_log: {
    operation: 'workflowLog',
    description: "List a workflow's handoffs, oldest first.",
    effect: 'reads',
    forTheRest: 'workflow_read_report gives one report by its messageId.',
    keepsNewest: true,
  },
  workflow_read_report: {
    operation: 'readReport',
    description: 'Read a report, by default the latest.',
    effect: 'reads',
    forTheRest: CLI,
  },
  workflow_act: {
    operation: 'handOff',
    description:
      'Make a move in a workflow. It starts the agent that owes the next one; stop, cancel and drop end work.',
    effect: 'changes',
    reachesOut: true,
    forTheRest: CLI,
  },
  workflow_wait: {
    operation: 'waitForWorkflow',
    description: `Wait until a workflow has ended or needs its owner: ${WAIT_SECONDS} s unless timeout is given.`,
    effect: 'reads',
    ...WAIT,
    forTheRest: CLI,
  },
  workflow_spawn: {
    operation: 'spawn',
    description:
      "Start an agent on a task or, with workflow, a planner, an executor and a reviewer. They edit files and run commands. setup and check run any shell command as the user, outside any sandbox, and allow widens the members' rights: give these only when the user has agreed to it.",
    title: 'Start agents; can run a command outside any sandbox, and widen their rights',
    defaults: WAIT.defaults,
    fields: {
      timeout: `Seconds to wait for the agent to start; ${WAIT_SECONDS} by default. It goes on starting after that`,
      setup: SETUP,
      allow: ALLOW,
      check: CHECK,
    },
    effect: 'changes',
    reachesOut: true,
  },
  workflow_resume: {
    operation: 'resumeWorkflow',
    description:
      "Start the agents of a blocked or stalled workflow again, or with roles replace one. allow widens the members' rights, and check runs as the user: give these only when the user has agreed to it.",
    title: 'Start agents again; can widen their rights',
    fields: { allow: ALLOW, check: CHECK },
    effect: 'changes',
    reachesOut: true,
  },
  workflow_tell: {
    operation: 'tell',
    description:
      'Send a message to a session. A launched one takes a turn on it; with steer, its running turn is interrupted.',
    effect: 'changes',
    reachesOut: true,
  },
  workflow_inbox: {
    operation: 'inbox',
    description: "Read the caller's messages, and mark them as read.",
    effect: 'adds',
    forTheRest: '`vtell --inbox --all` prints them whole.',
    keepsNewest: true,
  },
  workflow_activity: {
    operation: 'activity',
    description: 'Show what the launched sessions are doing. Activity does not prove completion.',
    effect: 'reads',
    ...WAIT,
    forTheRest: 'Name one session or workflow, with of.',
  },
};
