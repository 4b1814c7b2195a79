#!/usr/bin/env node
// Stands in for a working `claude` or `codex`. Of the cues in ~/script.json, the one that comes last in the message picks
// a shell command, whose output is the reply. Exit code 77 reports that output as stopped by a permission.
const { spawnSync } = require('node:child_process');
const { randomUUID } = require('node:crypto');
const { appendFileSync, readFileSync } = require('node:fs');

const args = process.argv.slice(2);
const prompt = readFileSync(0, 'utf8');
const id = args.includes('--resume') ? args[args.indexOf('--resume') + 1] : randomUUID();
const kind = require('node:path').basename(process.argv[1]);
const say = (line) => console.log(JSON.stringify(kind === 'codex' ? asCodex(line) : { session_id: id, ...line }));
const { HOME, CONFER_SESSION_ID: session } = process.env;
appendFileSync(
  `${HOME}/turns.jsonl`,
  `${JSON.stringify({ session, kind, id, pid: process.pid, supervisor: process.ppid, args, prompt })}\n`,
);

const script = JSON.parse(readFileSync(`${HOME}/script.json`, 'utf8'));
const [cue] = Object.keys(script)
  .filter((words) => prompt.includes(words))
  .sort((a, b) => prompt.lastIndexOf(b) - prompt.lastIndexOf(a));
say({ type: 'system' });
if (script[cue]?.includes('sleep')) say({ type: 'result', result: 'Under way' });
const env = { ...process.env, ARGS: args.join(' ') };
const { status, stdout, stderr } = spawnSync('/bin/sh', ['-c', script[cue] ?? ''], { encoding: 'utf8', env });
const denials = status === 77 ? [{ tool_input: { command: stdout.trim() } }] : [];
say({ type: 'result', is_error: ![0, 77].includes(status), result: stdout + stderr, permission_denials: denials });

function asCodex({ type, is_error: isError, result }) {
  if (type === 'system') return { type: 'thread.started', thread_id: id };
  if (isError) return { type: 'turn.failed', error: { message: result } };
  return { type: 'item.completed', item: { type: 'agent_message', text: result } };
}
