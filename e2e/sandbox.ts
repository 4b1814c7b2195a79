// Runs the installed product and the real agents against a scripted model, in a private network and home.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { scratchFolder, writeFiles } from '../test/scratch.js';

const SANDBOX = join(import.meta.dirname, '../../shared/mock/sandbox.sh');
const { AGENTS_DIR, PRODUCT_DIR, PATH } = process.env;

export function newSandbox({ skip }, script) {
  skip(
    !existsSync(SANDBOX) || !AGENTS_DIR || !PRODUCT_DIR,
    'needs the mock beside this checkout, AGENTS_DIR and PRODUCT_DIR',
  );
  const scratch = writeFiles(scratchFolder(), { 'run/script.json': JSON.stringify(script) });
  const log = join(scratch, 'run/requests.jsonl');
  const shell = (line) =>
    execa(SANDBOX, [scratch, 'bash', '-ec', line], {
      extendEnv: false,
      env: { AGENTS_DIR, PRODUCT_DIR, PATH },
      input: '',
      reject: false,
    });
  return {
    home: join(scratch, 'home'),
    shell,
    async json(line) {
      const { stdout, stderr, exitCode } = await shell(line);
      if (exitCode !== 0) throw new Error(`${line}: exit ${exitCode}\n${stderr}\n${stdout}`);
      return JSON.parse(stdout);
    },
    /** What reached the model. */
    requests: () =>
      (existsSync(log) ? readFileSync(log, 'utf8').trim().split('\n') : [])
        .map((line) => JSON.parse(line))
        .filter(({ body }) => body),
  };
}
