// What programs are written against. After a change that only adds, `npm run snapshots` records it.
import { expect, test } from 'vitest';
import { newCli } from '../apps/cli/test/cli.js';
import { connectMcp } from '../apps/cli/test/mcp-client.js';
import { startServer } from '../apps/cli/test/server.js';
import { schemas } from '../packages/core/src/schemas.js';
import * as protocol from '../packages/protocol/src/index.js';
import { operationsReference } from './reference.js';

/** A line for each field, so that a break is a line that has gone. */
function fieldsOf(schema, path, isOptional = false) {
  const { type = '', properties = {}, required = [], items, anyOf, oneOf, additionalProperties: rest } = schema;
  const values = schema.enum ?? (schema.const === undefined ? [] : [schema.const]);
  if (anyOf ?? oneOf) return (anyOf ?? oneOf).flatMap((variant) => fieldsOf(variant, path, isOptional));
  return [
    `${path}${isOptional ? '?' : ''}: ${values.join('|') || type || 'any'}`,
    ...Object.entries(properties).flatMap(([name, inner]) =>
      fieldsOf(inner, `${path}.${name}`, !required.includes(name)),
    ),
    ...[items, rest].flatMap((inner) => (inner?.type ? fieldsOf(inner, `${path}[]`) : [])),
  ];
}
const recorded = (lines, name) => expect(`${lines.join('\n')}\n`).toMatchFileSnapshot(`../api/${name}.txt`);
const nameOf = (schema, side) =>
  Object.keys(schemas).filter(
    (name) =>
      schemas[name][side] &&
      JSON.stringify(fieldsOf(protocol.jsonSchemaOf(schemas[name][side]), '')) === JSON.stringify(fieldsOf(schema, '')),
  )[0];

test("the operations' fields, and the names that the protocol exports", async () => {
  const sides = Object.entries(schemas).flatMap(([name, both]) =>
    Object.entries(both).flatMap(([side, schema]) => fieldsOf(protocol.jsonSchemaOf(schema), `${name} ${side}`)),
  );
  await recorded(sides, 'operations');
  await recorded(Object.keys(protocol).sort(), 'protocol');
});

test("the manual's reference of the operations", async () => {
  await expect(operationsReference()).toMatchFileSnapshot('../docs/operations.md');
});

test('the OpenAPI document', async () => {
  const { url, token } = await startServer();
  const document = await (await fetch(`${url}/openapi.json`, { headers: { authorization: `Bearer ${token}` } })).json();
  const { schemas: named } = document.components;
  const inlined = (value) =>
    JSON.parse(JSON.stringify(value), (_, part) =>
      named[part?.$ref?.split('/').at(-1)] ? inlined(named[part.$ref.split('/').at(-1)]) : part,
    );
  const paths = inlined(document.paths);
  const lines = Object.entries(paths).flatMap(([path, { post }]) => {
    if (!post) return `GET ${path}`;
    const [takes, gives] = [post.requestBody, post.responses[200]].map(
      ({ content }) => content['application/json'].schema,
    );
    return [
      `POST ${path} needs ${post['x-access']}, and gives the output of ${nameOf(gives, 'output')}`,
      ...Object.keys(takes.properties).map((field) => `  ${field}`),
    ];
  });
  await recorded([...lines, ...Object.keys(named).map((name) => `schema ${name}`)], 'http');
});

test('the MCP tools', async () => {
  const { tools } = await connectMcp(newCli());
  const lines = tools.flatMap(({ name, annotations, inputSchema, outputSchema }) => {
    const { clipped: _, ...properties } = outputSchema.properties;
    const hints = Object.keys(annotations).filter((hint) => annotations[hint] === true);
    return [
      `${name} (${hints.join(', ')}) gives the output of ${nameOf({ ...outputSchema, properties }, 'output')}`,
      ...Object.keys(inputSchema.properties).map((field) => `  ${field}`),
    ];
  });
  await recorded(lines, 'mcp');
});

test('the commands and their flags, which are also the reference in the manual', async () => {
  const cli = newCli();
  const names = [...(await cli.run('confer', '--help')).stdout.matchAll(/^ {2}(\w+(?: \w+)?) {2}/gm)].map(
    ([, name]) => name,
  );
  const sections = [];
  for (const name of names)
    sections.push(
      `## confer ${name}\n\n\`\`\`text\n${(await cli.run('confer', ...name.split(' '), '--help')).stdout}\`\`\`\n`,
    );
  const intro = `# Commands

Each command's \`--help\`. \`vrefer\`, \`vsearch\`, \`vself\`, \`vspawn\`, \`vflow\`, \`vtell\` and \`vstat\` are \`confer refer\`, \`search\`, \`self\`, \`spawn\`, \`workflow\`, \`tell\` and \`stat\`. The settings are in [Storage and settings](storage.md#settings).
`;
  await expect([intro, ...sections].join('\n')).toMatchFileSnapshot('../docs/commands.md');
});
