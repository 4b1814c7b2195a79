// Plays an agent. It records how it was called, and behaves as the variable named after it says.
const { spawn } = require('node:child_process');
const { appendFileSync, readdirSync, readFileSync } = require('node:fs');
const { basename } = require('node:path');

const kind = basename(process.argv[1]);
const args = process.argv.slice(2);
const prompt = readFileSync(0, 'utf8');
if (prompt === '') process.exit(1);
const isSummary = prompt.startsWith('Summarize');
const { delay = 0, hang, flood, stdout, stderr = '', exit = 0 } = JSON.parse(process.env[`PLAY_${kind}`] ?? '{}');

const stubborn = ['-e', "process.on('SIGTERM', () => {}); setInterval(() => {}, 1000)"];
const helper = spawn(process.execPath, stubborn, { stdio: 'inherit' });
const call = {
  kind,
  args,
  prompt,
  env: process.env,
  cwd: process.cwd(),
  files: readdirSync('.'),
  pids: [process.pid, helper.pid],
};
const record = (fields) => appendFileSync(process.env.CALLS, `${JSON.stringify(fields)}\n`);
record(call);
process.on('SIGTERM', () => {});

if (flood) setInterval(() => process.stdout.write('x'.repeat(1 << 20)), 1);
else if (!hang) {
  setTimeout(() => {
    record({ ended: true });
    process.stderr.write(stderr);
    process.stdout.write(
      stdout ?? (exit ? '' : isSummary ? `gist of ${/\[msg \d+/.exec(prompt)}]` : 'Stale prices (msg 1).'),
      () => process.exit(exit),
    );
  }, delay);
}
