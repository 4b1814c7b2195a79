#!/usr/bin/env node
// Stands in for an agent. It notes how it was started, and answers, or with HANGS starts a child and never ends.
const { spawn } = require('node:child_process');
const { readFileSync, writeFileSync } = require('node:fs');
const { tmpdir } = require('node:os');

const args = process.argv.slice(2);
const { CALL_FILE, HANGS } = process.env;
const isAsked = args.includes('-p');
const briefing = /briefing in (.+?\.md)/.exec(args[0] ?? '')?.[1];
const prompt = isAsked ? readFileSync(0, 'utf8') : briefing && readFileSync(briefing, 'utf8');
const child = HANGS && spawn(process.execPath, ['-e', 'setInterval(() => {}, 1000)'], { stdio: 'ignore' });
const pids = [process.pid, child?.pid];
writeFileSync(CALL_FILE, JSON.stringify({ args, prompt, pids, cwd: process.cwd(), temporary: tmpdir() }));
console.log(isAsked ? 'A token bucket, for €0.' : 'The agent is open.');
