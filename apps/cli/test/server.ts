import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { onTestFinished } from 'vitest';
import { newCli } from './cli.js';

/** `confer serve` on a free port, until the test ends. */
export async function startServer(cli = newCli(), { env = {}, args = [], command = ['serve'] } = {}) {
  const child = cli.start(['confer', ...command, '--port', '0', '--json', ...args], { env });
  const stop = (signal = 'SIGKILL') => {
    child.kill(signal);
    return child;
  };
  onTestFinished(() => stop());
  const failed = child.then(({ stderr }) => [JSON.stringify({ error: stderr })]);
  const [line] = await Promise.race([once(createInterface(child.stdout), 'line'), failed]);
  const { url, token, page, error } = JSON.parse(line);
  if (error) throw new Error(JSON.stringify(error));

  const post = (operation, body = {}, bearer = token) =>
    fetch(`${url}/v1/${operation}`, {
      method: 'POST',
      headers: { authorization: `Bearer ${bearer}` },
      body: typeof body === 'string' ? body : JSON.stringify(body),
    });
  async function newToken(user, ...flags) {
    return JSON.parse((await cli.start(['confer', 'token', 'create', user, ...flags, '--json'], { env })).stdout);
  }
  return {
    cli,
    url,
    token,
    page,
    pid: child.pid,
    stop,
    post,
    newToken,
    call: async (...request) => (await post(...request)).json(),
    /** A home of its own, whose commands use this server. */
    async newMachine(machine, user, ...flags) {
      const own = newCli();
      const variables = {
        CONFER_URL: url,
        CONFER_TOKEN: (await newToken(user, ...flags)).token,
        CONFER_MACHINE: machine,
      };
      const start = (words, options = {}) => own.start(words, { ...options, env: { ...variables, ...options.env } });
      return {
        ...own,
        variables,
        start,
        run: (...words) => start(words),
        json: async (...words) => JSON.parse((await start([...words, '--json'])).stdout),
      };
    },
  };
}

/** The events of a stream, one by one. */
export async function openEvents({ url, token }, lastId = '') {
  const stop = new AbortController();
  onTestFinished(() => stop.abort());
  const response = await fetch(`${url}/v1/events`, {
    headers: { authorization: `Bearer ${token}`, 'last-event-id': lastId },
    signal: stop.signal,
  });
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let text = '';
  async function next() {
    while (!text.includes('\n\n')) {
      const { value, done } = await reader.read();
      if (done) return undefined;
      text += value;
    }
    const [block, ...rest] = text.split('\n\n');
    text = rest.join('\n\n');
    return Object.fromEntries(block.split('\n').map((line) => /^(\w+): (.*)/.exec(line).slice(1)));
  }
  return { next, close: () => stop.abort() };
}
