#!/usr/bin/env node
// Stands in for `claude` and `codex` in the manual's examples: asked a question, spawned, or opened with a prompt.
// Of the cues in cues.json, the one that comes last in the prompt says what it does: `write` files, `run` shell
// commands, and `say` something. Like the real programs, it saves a transcript unless it was only asked a question.
const { spawnSync } = require('node:child_process');
const { randomUUID } = require('node:crypto');
const { appendFileSync, existsSync, mkdirSync, readFileSync, writeFileSync } = require('node:fs');
const { basename, dirname, join, resolve } = require('node:path');

const [program, ...args] = process.argv.slice(1);
const kind = basename(program);
const cwd = process.cwd();
const isQuestion = args.includes('--no-session-persistence') || args.includes('--ephemeral');
const isSpawned = args.includes('stream-json') || args.includes('--json');
const isProbe = ['--version', 'features', 'mcp', 'debug'].includes(args[0]);
const resumeAt = args.findIndex((word) => ['--resume', 'resume'].includes(word));
const id = resumeAt < 0 ? randomUUID() : args[resumeAt + 1];

const claude = {
  file: join(process.env.HOME, '.claude/projects', cwd.replace(/\W/g, '-'), `${id}.jsonl`),
  header: [],
  text: (role, content) => [{ type: role, uuid: randomUUID(), cwd, message: { id: randomUUID(), content } }],
  tool: (call, name, input, output) => [
    ...claude.text('assistant', [{ type: 'tool_use', id: call, name, input }]),
    ...claude.text('user', [{ type: 'tool_result', tool_use_id: call, content: output }]),
  ],
  write: (call, path, content) => claude.tool(call, 'Write', { file_path: resolve(path), content }, 'Written.'),
  run: (call, command, output) => claude.tool(call, 'Bash', { command }, output),
  started: { type: 'system', session_id: id },
  ended: (result) => ({ type: 'result', session_id: id, result }),
};

const codex = {
  file: join(process.env.HOME, '.codex/sessions/2026/06/12', `rollout-2026-06-12T09-00-00-${id}.jsonl`),
  header: [{ type: 'session_meta', payload: { id, cwd, source: 'cli' } }],
  text: (role, message) => [
    { type: 'event_msg', payload: { type: role === 'user' ? 'user_message' : 'agent_message', message } },
  ],
  tool: (call, request, output) => [
    { type: 'response_item', payload: { call_id: call, ...request } },
    { type: 'response_item', payload: { call_id: call, type: `${request.type}_output`, output } },
  ],
  write(call, path, content) {
    const input = `*** Begin Patch\n*** Add File: ${path}\n${content.trimEnd().replace(/^/gm, '+')}\n*** End Patch`;
    return codex.tool(call, { type: 'custom_tool_call', name: 'apply_patch', input }, `A ${path}`);
  },
  run: (call, cmd, output) =>
    codex.tool(call, { type: 'function_call', name: 'exec_command', arguments: JSON.stringify({ cmd }) }, output),
  started: { type: 'thread.started', thread_id: id },
  ended: (text) => ({ type: 'item.completed', item: { type: 'agent_message', text } }),
};

const agent = { claude, codex }[kind];

function save(records) {
  mkdirSync(dirname(agent.file), { recursive: true });
  for (const record of records)
    appendFileSync(agent.file, `${JSON.stringify({ timestamp: new Date().toISOString(), ...record })}\n`);
}

function findCue(prompt) {
  const cues = JSON.parse(readFileSync(join(dirname(program), 'cues.json'), 'utf8'));
  const [words] = Object.keys(cues)
    .filter((cue) => prompt.includes(cue))
    .sort((a, b) => prompt.lastIndexOf(b) - prompt.lastIndexOf(a));
  if (words === undefined) throw new Error(`the stand-in for ${kind} has no cue for: ${prompt}`);
  return cues[words];
}

function work(prompt, { write = {}, run = [], say }) {
  if (!existsSync(agent.file)) save(agent.header);
  save(agent.text('user', prompt));
  for (const [path, content] of Object.entries(write)) {
    writeFileSync(path, content);
    save(agent.write(randomUUID(), path, content));
  }
  for (const command of run) {
    const { status, stdout, stderr } = spawnSync('/bin/sh', ['-c', command], { encoding: 'utf8' });
    if (status !== 0) throw new Error(`${command} failed: ${stdout}${stderr}`);
    save(agent.run(randomUUID(), command, stdout));
  }
  if (say) save(agent.text('assistant', say));
}

if (isProbe) {
  // Saying nothing tells Confer to use its defaults.
} else if (isQuestion) {
  console.log(findCue(readFileSync(0, 'utf8')).say);
} else if (isSpawned) {
  const prompt = readFileSync(0, 'utf8');
  const cue = findCue(prompt);
  console.log(JSON.stringify(agent.started));
  work(prompt, cue);
  console.log(JSON.stringify(agent.ended(cue.say ?? '')));
} else if (args[0] === '-p') {
  work(args[1], findCue(args[1]));
  console.log(findCue(args[1]).say);
} else {
  work(args[0], findCue(args[0]));
}
