import { expect, test } from 'vitest';
import { newCli } from '../../cli/test/cli.js';
import { startServer } from '../../cli/test/server.js';

async function documentOf({ url, token }) {
  return (await fetch(`${url}/openapi.json`, { headers: { authorization: `Bearer ${token}` } })).json();
}

test('the document names its server, as the caller or --public-url does', async () => {
  const server = await startServer();
  expect((await documentOf(server)).servers).toEqual([{ url: server.url }]);
  const proxied = await startServer(newCli(), { args: ['--public-url', 'https://example.test/confer/'] });
  expect((await documentOf(proxied)).servers).toEqual([{ url: 'https://example.test/confer' }]);
});

test('every body is required and has a name, and every name is used and defined', async () => {
  const document = await documentOf(await startServer());
  const { schemas, responses } = document.components;
  for (const { post } of Object.values(document.paths).filter((path) => path.post)) {
    const stem = `#/components/schemas/${post.operationId.replace(/^./, (first) => first.toUpperCase())}`;
    expect(post.requestBody).toEqual({
      required: true,
      content: { 'application/json': { schema: { $ref: `${stem}Input` } } },
    });
    expect(post.responses[200].content['application/json'].schema).toEqual({ $ref: `${stem}Output` });
  }
  expect(schemas.ListSessionsOutput.properties.sessions.items).toEqual({ $ref: '#/components/schemas/Session' });

  const used = new Set([...JSON.stringify(document).matchAll(/"\$ref":"(.*?)"/g)].map(([, target]) => target));
  const defined = Object.entries({ schemas, responses }).flatMap(([kind, all]) =>
    Object.keys(all).map((name) => `#/components/${kind}/${name}`),
  );
  expect([...used].sort()).toEqual(defined.sort());
});
