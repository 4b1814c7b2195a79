import { closeSync, mkdirSync, mkdtempSync, openSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import type { Confer } from '@confer/core';
import { reasonOf, removeTemporaryFolder } from '@confer/host';
import { ConferError, type RunFlowInput } from '@confer/protocol';
import { openSqliteStore } from '@confer/store';
import { defineCommand, type Flags, type Invocation, required, usageError, type Values } from '../command.js';
import { interruptible } from '../interrupt.js';
import { printProjection } from '../views/flow.js';
import { printSuite, suitesOf } from '../views/flow-suite.js';
import { junitOf, type Suite, suiteOf, unrunSuite } from '../views/junit.js';

const SHARED = {
  against: { type: 'string', value: 'URL', about: "The participant's base URL" },
  demo: { type: 'boolean', about: 'Have Confer play the other side too, and store no run' },
  inputs: { type: 'string', value: 'JSON|FILE', about: 'Inputs and form answers, by name or by step key' },
  scripts: { type: 'boolean', about: "Run published flows' scripts, in a sandbox" },
  'bap-id': { type: 'string', value: 'ID', about: "The buyer app's subscriber id" },
  'bpp-id': { type: 'string', value: 'ID', about: "The seller app's subscriber id" },
  city: { type: 'string', value: 'CODE', about: "The city in a published flow's context, such as std:080" },
  listen: { type: 'string', value: '[HOST:]PORT', about: 'Where callbacks are received (127.0.0.1:3001)' },
  'public-url': { type: 'string', value: 'URL', about: 'Where the participant reaches that, as through a tunnel' },
  timeout: { type: 'number', value: 'SECONDS', about: "The time for one flow's whole run (60)" },
  junit: { type: 'string', value: 'FILE', about: 'Write the result as JUnit XML' },
  payloads: { type: 'string', value: 'FOLDER', about: "Write each flow's payloads there, for submission" },
} satisfies Flags;

export const run = defineCommand({
  usage: ['<flow> --against URL [--role PARTY] [--inputs JSON|FILE] [--junit FILE]', '<flow> --demo'],
  flags: {
    ...SHARED,
    role: {
      type: 'string',
      value: 'PARTY',
      about: 'The party that Confer plays; by default the one that opens the flow',
    },
    extra: { type: 'list', value: 'KEY', about: 'A side-channel step to send after the sequence' },
  },
  maxWords: 1,
  examples: [
    'confer flow run retail_order --demo',
    `confer flow run retail_order --against http://127.0.0.1:4000 --inputs '{"item_id": "tea-250"}' --junit flow.xml`,
  ],
  async run(invocation) {
    const { flags, words, terminal } = invocation;
    const flow = required(words[0] ?? (flags.demo && 'retail_order'), 'the flow');
    await play(invocation, {
      name: flow,
      start: (confer, options, signal) =>
        confer.runFlow({ ...options, flow, role: flags.role, extras: flags.extra }, { signal }),
      suites: (result) => [suiteOf(result)],
      print(result) {
        printProjection(terminal, result, { showsNext: false });
        if (result.payloads_folder) terminal.line(`\npayloads: ${result.payloads_folder}`);
        if (!flags.demo) terminal.line(`\nto see it again: confer flow status ${result.session_id.slice(0, 8)}`, 'dim');
      },
    });
  },
});

export const suite = defineCommand({
  usage: ['<folder> [--tag TAG] --against URL [--role PARTY] [--junit FILE] [--payloads FOLDER]', '<folder> --demo'],
  flags: {
    tag: { type: 'list', value: 'TAG', about: 'Only the flows with this tag; given several times, with all of them' },
    usecase: { type: 'string', value: 'NAME', about: 'Only the flows of this use case' },
    flow: { type: 'list', value: 'ID', about: 'Only this flow; it can be given several times' },
    role: { type: 'string', value: 'PARTY', about: 'The party that Confer plays (BAP)' },
    ...SHARED,
  },
  maxWords: 1,
  examples: [
    'confer flow suite specs/config --demo --scripts',
    'confer flow suite specs/config --tag MANDATORY --against http://127.0.0.1:4000 --scripts --junit flows.xml',
  ],
  async run(invocation) {
    const { flags, words, terminal } = invocation;
    const folder = required(words[0], 'the folder');
    const chosen = { folder, tags: flags.tag, usecase: flags.usecase, flows: flags.flow, role: flags.role };
    await play(invocation, {
      name: folder,
      start: (confer, options, signal) => confer.runFlowSuite({ ...options, ...chosen }, { signal }),
      suites: suitesOf,
      print: (result) => printSuite(terminal, result, { isStored: !flags.demo }),
    });
  },
});

interface Play<Result> {
  /** What the JUnit file calls it, should it not start. */
  name: string;
  start(confer: Confer, options: Omit<RunFlowInput, 'flow' | 'extras'>, signal: AbortSignal): Promise<Result>;
  suites(result: Result): Suite[];
  print(result: Result): void;
}

async function play<Result extends { passed: boolean }>(
  { flags, terminal, connect }: Invocation<typeof SHARED>,
  { name, start, suites, print }: Play<Result>,
): Promise<void> {
  if (Boolean(flags.against) === Boolean(flags.demo)) throw usageError('give either --against or --demo');
  const report = flags.junit ? reportWriter(flags.junit) : undefined;
  await interruptible(terminal, async (signal) => {
    const scratch = flags.demo ? mkdtempSync(join(tmpdir(), 'confer-demo-')) : undefined;
    const confer = connect(
      scratch ? { demo: false, store: openSqliteStore(scratch), env: { ...process.env, CONFER_DATABASE_URL: '' } } : {},
    );
    let result: Result;
    try {
      result = await start(confer, optionsOf(flags), signal);
    } catch (error) {
      report?.([unrunSuite(name, 'error', ConferError.from(error).message)]);
      throw error;
    } finally {
      await confer.close();
      if (scratch) removeTemporaryFolder(scratch);
    }
    report?.(suites(result));
    process.exitCode = result.passed ? 0 : 1;
    if (flags.json) terminal.json(result);
    else print(result);
  });
}

function optionsOf(flags: Values<typeof SHARED>): Omit<RunFlowInput, 'flow' | 'extras'> {
  const { against, demo, inputs, scripts, city, timeout, payloads } = flags;
  const addresses = { bap_id: flags['bap-id'], bpp_id: flags['bpp-id'], public_url: flags['public-url'] };
  return {
    against,
    demo,
    inputs,
    scripts,
    city,
    timeout,
    payloads,
    ...addresses,
    listen: flags.listen ?? (demo && '0'),
  };
}

/** Fails now, and not after the run, where the file cannot be written. */
function reportWriter(path: string): (suites: Suite[]) => void {
  try {
    mkdirSync(dirname(path), { recursive: true });
    closeSync(openSync(path, 'a'));
  } catch (cause) {
    throw new ConferError('unavailable', `cannot write ${path}: ${reasonOf(cause)}`, { cause });
  }
  return (suites) => writeFileSync(path, junitOf(suites));
}
