// usage: check-conformance.mjs <node 22 or later> <the conformance CLI>
import { once } from 'node:events';
import { createServer, request } from 'node:http';
import { execa } from 'execa';
import { newBench } from '../bench/harness.mjs';

const SCENARIOS = ['server-initialize', 'ping', 'tools-list', 'dns-rebinding-protection'];
const [node, conformance] = process.argv.slice(2);
const bench = newBench();
const { url, token, stop } = await bench.serve();

// The suite cannot send a token. This adds one, and leaves Host and Origin as they came.
const proxy = createServer((incoming, outgoing) => {
  const options = { method: incoming.method, headers: { ...incoming.headers, authorization: `Bearer ${token}` } };
  incoming.pipe(
    request(url + incoming.url, options, (answer) =>
      answer.pipe(outgoing.writeHead(answer.statusCode, answer.headers)),
    ),
  );
}).listen(0, '127.0.0.1');
await once(proxy, 'listening');

try {
  for (const scenario of SCENARIOS) {
    const args = ['server', '--url', `http://127.0.0.1:${proxy.address().port}/mcp`, '--scenario', scenario];
    const { stdout } = await execa(node, [conformance, ...args], {
      cwd: bench.scratch,
      extendEnv: false,
      env: bench.env,
    });
    const verdict = /Passed: ([1-9]\d*)\/\1, 0 failed/.exec(stdout);
    if (!verdict) throw new Error(`${scenario}:\n${stdout}`);
    console.log(`${scenario}: ${verdict[0]}`);
  }
} finally {
  proxy.close().closeAllConnections();
  await stop();
}
