import { request as plainRequest } from 'node:http';
import { request as secureRequest } from 'node:https';
import { decodeText } from '@confer/host';
import { limits } from '../limits.js';

export interface Answer {
  status: number;
  text: string;
}

export class NoAnswer extends Error {
  /** Unless it `connected`, nothing can have arrived. */
  constructor(
    message: string,
    readonly connected: boolean,
  ) {
    super(message);
  }
}

/**
 * One request, bounded in time and size, that follows no redirect. Each has a connection of its own:
 * unlike `fetch`, that tells a request that never left from one that may have arrived.
 */
export function request(
  url: string,
  { body, headers, signal }: { body?: string; headers?: Record<string, string>; signal?: AbortSignal },
): Promise<Answer> {
  const isSecure = /^https:/i.test(url);
  return new Promise((resolve, reject) => {
    let connected = false;
    const outgoing = (isSecure ? secureRequest : plainRequest)(url, {
      method: body === undefined ? 'GET' : 'POST',
      headers,
      agent: false,
      signal,
    });
    const fail = (cause: string): void => {
      reject(new NoAnswer(`${connected ? 'no answer from' : 'cannot reach'} ${url}: ${cause}`, connected));
      outgoing.destroy();
    };
    const timer = setTimeout(fail, limits.sendMs, `${limits.sendMs / 1000} s passed`);
    outgoing.on('close', () => clearTimeout(timer));
    outgoing.on('socket', (socket) => socket.once(isSecure ? 'secureConnect' : 'connect', () => (connected = true)));
    outgoing.on('error', (error: NodeJS.ErrnoException) => fail(error.code ?? error.message));
    outgoing.on('response', (response) => {
      const chunks: Buffer[] = [];
      let bytes = 0;
      response.on('data', (chunk: Buffer) => {
        bytes += chunk.length;
        if (bytes > limits.answerBytes) fail(`its answer is over ${limits.answerBytes / 2 ** 20} MiB`);
        else chunks.push(chunk);
      });
      response.on('error', (error) => fail(error.message));
      response.on('end', () => resolve({ status: response.statusCode ?? 0, text: decodeText(Buffer.concat(chunks)) }));
    });
    outgoing.end(body);
  });
}
