// docs/operations.md, made from the operations' declarations and schemas.
import { LOCAL_FIELDS, operations } from '../packages/core/src/index.js';
import { schemas } from '../packages/core/src/schemas.js';
import { summaries } from '../packages/core/src/summaries.js';
import { jsonSchemaOf, sessionSchema } from '../packages/protocol/src/index.js';

const MAX_FIELDS_NAMED = 10;
const SESSION = jsonSchemaOf(sessionSchema);
const TOKENS = { read: 'any token', write: 'a token that writes', operator: 'the start-up token' };

const INTRO = `# Operations

Each is a method of what [\`createConfer\`](embedding.md) gives: \`await confer.listSessions({ limit: 5 })\`. Those that name a token are also served as [\`POST /v1/<name>\`](serving.md#routes), where the fields ${LOCAL_FIELDS.map((name) => `\`${name}\``).join(', ')} are refused. A field with \`?\` may be left out. Nested objects show only their fields' names; the packages' types and \`/openapi.json\` have the rest.

\`npm run snapshots\` makes this page from the operations' schemas.
`;

export function operationsReference() {
  const names = Object.keys(operations);
  const index = names.map((name) => `| [\`${name}\`](#${name.toLowerCase()}) | ${summaries[name]} |`);
  const session = `## Session\n\nMany results hold sessions, or are one with further fields.\n\n${block('Session', SESSION)}`;
  return [INTRO, `| Operation | Does |\n|---|---|\n${index.join('\n')}\n`, session, ...names.map(sectionOf)].join('\n');
}

function sectionOf(name) {
  const { input, output } = schemas[name];
  const { needs } = operations[name];
  const notes = [
    summaries[name],
    needs ? `Over HTTP it takes ${TOKENS[needs]}` : [],
    output ? [] : 'Its result is not JSON, so see its type',
  ].flat();
  const blocks = [block('takes', jsonSchemaOf(input)), output ? block('gives', jsonSchemaOf(output)) : []].flat();
  return [`## ${name}\n\n${notes.join('. ')}.\n`, ...blocks].join('\n');
}

function block(title, schema) {
  const variants = schema.anyOf ?? schema.oneOf ?? [schema];
  const text = variants.map((variant) => linesOf(variant).join('\n') || '  nothing').join('\nor\n');
  return `\`\`\`text\n${title}\n${text}\n\`\`\`\n`;
}

function linesOf(schema) {
  const { properties = {}, required = [] } = schema;
  const isExtended = schema !== SESSION && hasSessionFields(schema);
  const own = Object.entries(properties).filter(([field]) => !(isExtended && field in SESSION.properties));
  const lines = own.map(([field, inner]) => {
    const about = inner.description ? `  // ${inner.description}` : '';
    return `  ${field}${required.includes(field) ? '' : '?'}: ${typeOf(inner)}${about}`;
  });
  return isExtended ? ['  ...Session', ...lines] : lines;
}

function hasSessionFields({ properties = {} }) {
  return Object.keys(SESSION.properties).every((field) => field in properties);
}

function typeOf(schema) {
  const { type = 'any', items, properties, anyOf, oneOf } = schema;
  const values = schema.enum ?? (schema.const === undefined ? undefined : [schema.const]);
  if (values) return values.map((value) => JSON.stringify(value)).join(' | ');
  if (anyOf ?? oneOf) return [...new Set((anyOf ?? oneOf).map(typeOf))].join(' | ');
  if (items) return typeOf(items).includes(' | ') ? `(${typeOf(items)})[]` : `${typeOf(items)}[]`;
  if (!properties) return [type].flat().join(' | ');

  const isSession = hasSessionFields(schema);
  const fields = Object.keys(properties).filter((field) => !(isSession && field in SESSION.properties));
  if (isSession && fields.length === 0) return 'Session';
  const named = [isSession ? '...Session' : [], fields.slice(0, MAX_FIELDS_NAMED)].flat();
  return `{ ${named.join(', ')}${fields.length > MAX_FIELDS_NAMED ? ', …' : ''} }`;
}
