import { closeSync, mkdirSync, mkdtempSync, openSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { reasonOf, removeTemporaryFolder } from '@confer/host';
import { ConferError, type FlowResult } from '@confer/protocol';
import { openSqliteStore } from '@confer/store';
import { defineCommand, required, usageError } from '../command.js';
import { interruptible } from '../interrupt.js';
import { printProjection } from '../views/flow.js';
import { junitOf, suiteOf, unrunSuite } from '../views/junit.js';

export const run = defineCommand({
  usage: ['<flow> --against URL [--role PARTY] [--inputs JSON|FILE] [--junit FILE]', '<flow> --demo'],
  flags: {
    against: { type: 'string', value: 'URL', about: "The participant's base URL" },
    role: {
      type: 'string',
      value: 'PARTY',
      about: 'The party that Confer plays; by default the one that opens the flow',
    },
    inputs: { type: 'string', value: 'JSON|FILE', about: 'Inputs and form answers, by name or by step key' },
    extra: { type: 'list', value: 'KEY', about: 'A side-channel step to send after the sequence' },
    listen: { type: 'string', value: '[HOST:]PORT', about: 'Where callbacks are received (127.0.0.1:3001)' },
    'public-url': { type: 'string', value: 'URL', about: 'Where the participant reaches that, as through a tunnel' },
    timeout: { type: 'number', value: 'SECONDS', about: 'The time for the whole run (60)' },
    junit: { type: 'string', value: 'FILE', about: 'Write the result as JUnit XML' },
    demo: { type: 'boolean', about: 'Have Confer play the other side too, and store nothing' },
  },
  maxWords: 1,
  examples: [
    'confer flow run retail_order --demo',
    `confer flow run retail_order --against http://127.0.0.1:4000 --inputs '{"item_id": "tea-250"}' --junit flow.xml`,
  ],
  async run({ flags, words, terminal, connect }) {
    const { against, role, inputs, listen, timeout, junit, demo } = flags;
    const flow = required(words[0] ?? (demo && 'retail_order'), 'the flow');
    if (Boolean(against) === Boolean(demo)) throw usageError('give either --against or --demo');
    const report = junit ? reportWriter(junit) : undefined;
    const input = { flow, against, demo, role, inputs, timeout, extras: flags.extra, public_url: flags['public-url'] };

    await interruptible(terminal, async (signal) => {
      const scratch = demo ? mkdtempSync(join(tmpdir(), 'confer-demo-')) : undefined;
      const confer = connect(
        scratch
          ? { demo: false, store: openSqliteStore(scratch), env: { ...process.env, CONFER_DATABASE_URL: '' } }
          : {},
      );
      let result: FlowResult;
      try {
        result = await confer.runFlow({ ...input, listen: listen ?? (demo && '0') }, { signal });
      } catch (error) {
        report?.(junitOf([unrunSuite(flow, 'error', ConferError.from(error).message)]));
        throw error;
      } finally {
        await confer.close();
        if (scratch) removeTemporaryFolder(scratch);
      }
      report?.(junitOf([suiteOf(result)]));
      process.exitCode = result.passed ? 0 : 1;
      if (flags.json) return terminal.json(result);
      printProjection(terminal, result, { showsNext: false });
      if (!demo) terminal.line(`\nto see it again: confer flow status ${result.session_id.slice(0, 8)}`, 'dim');
    });
  },
});

/** Fails now, and not after the run, where the file cannot be written. */
function reportWriter(path: string): (xml: string) => void {
  try {
    mkdirSync(dirname(path), { recursive: true });
    closeSync(openSync(path, 'a'));
  } catch (cause) {
    throw new ConferError('unavailable', `cannot write ${path}: ${reasonOf(cause)}`, { cause });
  }
  return (xml) => writeFileSync(path, xml);
}
