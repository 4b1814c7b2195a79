import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { launchOf } from '@confer/host';
import { browserCommand } from '@confer/host/desktop';
import { type RunningServer, type ServeOptions, serve } from '@confer/server';
import { defineCommand, type Invocation, usageError } from '../command.js';
import { interruptible } from '../interrupt.js';
import { demoFlag } from '../shared-flags.js';
import type { Terminal } from '../terminal.js';
import { version } from '../version.js';

const DEFAULT_PORT = 4747;
const MIN_TOKEN_LENGTH = 24;
const MAX_LOG_BACKLOG = 1024 * 1024;

type Settings = Omit<ServeOptions, 'version' | 'pageFolder'>;

export const serveCommand = defineCommand({
  usage: ['[--port N] [--host ADDRESS] [--public-url URL]'],
  flags: {
    port: { type: 'string', value: 'N', about: `The port (${DEFAULT_PORT}); 0 takes any free one` },
    host: { type: 'string', value: 'ADDRESS', about: 'The address to listen on (127.0.0.1)' },
    'public-url': {
      type: 'string',
      value: 'URL',
      about: 'Where people and flow participants reach it, as through a proxy',
    },
    'allow-host': { type: 'list', value: 'NAME', about: 'A further host name to answer under' },
    'rate-limit': { type: 'number', value: 'N', about: 'Requests a second for each token (200)' },
    workers: { type: 'number', value: 'N', about: 'Processes for searches, reads and pushes (4)' },
    'time-limit': { type: 'number', value: 'SECONDS', about: 'How long one of those may take (120)' },
    ...demoFlag,
  },
  examples: [
    'confer serve',
    'CONFER_DATABASE_URL=postgres://confer@db/confer confer serve --host 0.0.0.0 --public-url https://confer.example.com',
  ],
  async run({ flags, terminal, connect }) {
    const publicUrl = flags['public-url']?.trim();
    if (publicUrl && !(/^https?:\/\/[^@?#]+$/i.test(publicUrl) && URL.canParse(publicUrl)))
      throw usageError('--public-url takes an http or https URL');
    const given = process.env.CONFER_SERVE_TOKEN?.trim() || undefined;
    if (given && (given.length < MIN_TOKEN_LENGTH || /[^!-~]/.test(given))) {
      throw usageError(`CONFER_SERVE_TOKEN must have at least ${MIN_TOKEN_LENGTH} ASCII characters, and no spaces`);
    }
    const options: Settings = {
      host: flags.host,
      port: portOf(flags.port) ?? DEFAULT_PORT,
      publicUrl,
      token: given,
      allowedHosts: flags['allow-host'],
      rate: flags['rate-limit'],
      workers: flags.workers,
      timeLimit: flags['time-limit'],
      log: logger(),
      // It serves its own store. Reading from another server as well could lead back to itself.
      connect: (receiverUrl, onError) =>
        connect({ receiverUrl, onError, onProgress: undefined, env: { ...process.env, CONFER_URL: '' } }),
    };
    await serveUntilStopped(terminal, options, ({ url, token }) => {
      if (flags.json) terminal.json({ url, token });
      else if (given) terminal.line(`Confer is at ${url}; its start-up token is CONFER_SERVE_TOKEN`);
      else terminal.line(`Confer is at ${url}\nstart-up token: ${token}\npage: ${url}/#token=${token}`);
    });
  },
});

export const open = defineCommand({
  usage: ['[session]'],
  flags: {
    port: { type: 'string', value: 'N', about: 'The port; any free one by default' },
    'no-browser': { type: 'boolean', about: 'Only print the address' },
    ...demoFlag,
  },
  maxWords: 1,
  examples: ['confer open', 'confer open "rate limits"', 'confer open --demo'],
  async run({ flags, words: [reference], confer, terminal, connect }) {
    const path = reference === undefined ? '' : await sessionPath(confer, reference);
    const options: Settings = {
      port: portOf(flags.port) ?? 0,
      log: () => undefined,
      errorLog: logger(),
      connect: (receiverUrl, onError) => connect({ receiverUrl, onError, onProgress: undefined }),
    };
    await serveUntilStopped(terminal, options, ({ url, token }) => {
      // A fragment is never sent to a server, and the page takes it out of the address at once.
      const page = `${url}/#token=${token}${path}`;
      if (flags.json) terminal.json({ url, token, page });
      else terminal.line(`${page}\n(Ctrl-C stops it)`);
      if (!flags['no-browser']) openBrowser(terminal, page);
    });
  },
});

function openBrowser(terminal: Terminal, url: string): void {
  const host = { home: '', env: process.env };
  const command = browserCommand(url, host);
  const giveUp = (): void => terminal.note(`note: ${command[0]} cannot be run, so open that address yourself`);
  try {
    const { file, args, ...how } = launchOf(command, host);
    spawn(file, args, { ...how, stdio: 'ignore', detached: true, windowsHide: true })
      .on('error', giveUp)
      .unref();
  } catch {
    giveUp();
  }
}

/** A log that nobody reads must not hold up requests, or the end. */
function logger(): (line: string) => void {
  const { stderr } = process;
  stderr.on('error', () => undefined);
  return (line) => {
    if (stderr.writableLength < MAX_LOG_BACKLOG) stderr.write(`${line}\n`);
  };
}

async function sessionPath(confer: Invocation['confer'], session: string): Promise<string> {
  const { ref } = await confer.readSession({ session, start: 0, end: 0 });
  return `/sessions/${encodeURIComponent(ref)}`;
}

function serveUntilStopped(
  terminal: Terminal,
  options: Settings,
  announce: (server: RunningServer) => void,
): Promise<void> {
  async function work(signal: AbortSignal): Promise<void> {
    const server = await serve({ ...options, version, pageFolder: join(import.meta.dirname, 'page') });
    announce(server);
    terminal.finish();
    if (!signal.aborted) await once(signal, 'abort');
    await server.close();
    setTimeout(() => process.exit(), 1000).unref();
  }
  return interruptible(terminal, work, { runsUntilStopped: true });
}

function portOf(typed: string | undefined): number | undefined {
  if (typed === undefined) return undefined;
  if (/^\s*\d{1,5}\s*$/.test(typed) && Number(typed) < 65_536) return Number(typed);
  throw usageError(`--port takes a number from 0 to 65535, not "${typed}"`);
}
