// A small build in the layout of ONDC's specifications: a tea shop. JSON is YAML too.
import { writeFiles } from './scratch.js';

export const DOMAIN = 'ONDC:TEA10';
/** What the samples say in place of real URLs. Nothing listens there. */
const NOWHERE = 'http://127.0.0.1:9';

export const encoded = (source) => Buffer.from(source).toString('base64');
const TEMPLATES = {
  generate:
    '/** Makes the payload. */\nasync function generate(defaultPayload, sessionData) {\n  return defaultPayload;\n}',
  validate: 'function validate(target, sessionData) { return { valid: true, code: 200, description: "Fine" }; } // ok',
  requirements: 'function meetsRequirements(sessionData) { return { valid: true, code: 200, description: "Met" }; }',
};
const FORM = `<h1>Address</h1><form method="POST" action="<%= actionUrl %>">
<input name="street" required><select name="slot"><option>am</option><option>pm</option></select></form>`;

const order = (more) => ({ order: { items: [{ id: 'T1', count: 1 }], state: 'Created', ...more } });
export const MESSAGES = {
  search: {
    intent: {
      stops: [
        { type: 'START', code: 'A' },
        { type: 'END', code: 'B' },
      ],
    },
  },
  on_search: { catalog: { providers: [{ id: 'P1' }] } },
  select: order(),
  on_select: order(),
  confirm: order({ xinput: { form_response: { submission_id: 'the-sample' } } }),
  // Like many published samples, it breaks its own build's schema.
  on_confirm: order({ state: 'accepted' }),
  on_status: order({ state: 'Completed' }),
};

/** `mock` may have the sources of scripts, and anything else that a step's `mock` holds. */
export function step(api, { id = api, replyTo = null, unsolicited = false, payload, ttl = 'PT30S', ...mock } = {}) {
  const context = { action: api, bap_id: 'sample', bap_uri: NOWHERE, bpp_id: 'sample', bpp_uri: NOWHERE, ttl };
  const scripts = Object.entries(TEMPLATES).map(([name, template]) => [name, encoded(mock[name] ?? template)]);
  return {
    api,
    action_id: id,
    owner: api.startsWith('on_') ? 'BPP' : 'BAP',
    responseFor: replyTo,
    unsolicited,
    mock: {
      defaultPayload: { context, ...(payload ?? { message: MESSAGES[api] }) },
      saveData: {},
      inputs: {},
      ...mock,
      ...Object.fromEntries(scripts),
    },
    examples: [],
  };
}

export const pair = (api, request = {}, reply = {}) => [
  step(api, request),
  step(`on_${api}`, { replyTo: request.id ?? api, ...reply }),
];
export const form = (id) => ({
  ...step('html_form', { id, formHtml: encoded(FORM), defaultPayload: {} }),
  owner: 'BPP',
});
const field = (name, payloadField, more) => ({ name, label: name, type: 'text', payloadField, ...more });

export const FLOWS = {
  Order: {
    tags: ['MANDATORY', 'PRAMAAN'],
    steps: [
      ...pair(
        'search',
        { inputs: { oldInputs: [field('end', "$.message.intent.stops[?(@.type=='END')].code"), field('widget')] } },
        { saveData: { providers: '$.message.catalog.providers[*].id' } },
      ),
      ...pair('select', {
        inputs: {
          oldInputs: [field('item', '$.message.order.items[0].id'), field('count', '$.message.order.items[0].count')],
        },
      }),
      ...pair('confirm'),
      step('on_status', { unsolicited: true }),
    ],
  },
  'With_Forms_(twice)': {
    tags: ['MANDATORY'],
    steps: [
      ...pair('select', {}, { payload: { message: order({ xinput: { form: { url: `${NOWHERE}/form` } } }) } }),
      form('address'),
      ...pair('select'),
      form('address'),
      ...pair('confirm'),
    ],
  },
  Sold_Out: { tags: [], steps: pair('select', {}, { payload: { error: { code: '40002' } } }) },
  Scripted: {
    tags: ['PRAMAAN'],
    helpers: 'function priceOf(item) { console.log(item); return item.count * 180; }',
    steps: pair(
      'select',
      {
        inputs: {
          id: 'choice',
          jsonSchema: {
            properties: {
              item: { type: 'string', pattern: '^T\\d$' },
              pin: { type: 'string', minLength: 6, default: '' },
            },
            required: ['item'],
          },
        },
        generate: 'async function generate(p, s) { p.message.order.items[0].id = s.user_inputs.item; return p; }',
        requirements:
          'function meetRequirements(s) { return { valid: false, code: 400, description: "no catalog yet" }; }',
        saveData: {
          items: '$.message.order.items[*]',
          rate: `EVAL#${encoded('function getSave(p) { return { vat: 5 }; }')}`,
        },
      },
      {
        generate: `async function generate(p, s) {
          await new Promise((resolve) => setTimeout(resolve, 60000));
          p.message.order = { items: s.items, state: 'Created', price: priceOf(s.items[0]) + s.rate.vat };
          return p;
        }`,
        validate:
          'function validate(p) { return { valid: p.message.order.price > 0, code: 22507, description: "no price" }; }',
      },
    ),
  },
};

function openApiOf(version) {
  const ref = (name) => ({ $ref: `#/components/schemas/${name}` });
  const holding = (name, schema) => ({ type: 'object', required: [name], properties: { [name]: schema } });
  const messages = { search: holding('intent', {}), on_search: holding('catalog', {}) };
  const paths = Object.keys(MESSAGES).map((action) => {
    const properties = {
      context: ref('Context'),
      message: messages[action] ?? holding('order', ref('Order')),
      error: {},
    };
    const schema = { type: 'object', additionalProperties: false, required: ['context'], properties };
    return [
      `/${action}`,
      { post: { requestBody: { content: { 'application/json': { schema } } }, responses: { $ref: '#/nowhere' } } },
    ];
  });
  const item = { type: 'object', required: ['id'], properties: { id: { type: 'string' }, count: { type: 'integer' } } };
  const schemas = {
    Context: {
      type: 'object',
      description: 'Who calls whom',
      properties: { timestamp: { type: 'string', format: 'date-time' } },
    },
    Order: {
      type: 'object',
      required: ['items'],
      properties: {
        description: { type: 'string', nullable: true },
        items: { type: 'array', items: item },
        state: { type: 'string', enum: ['Created', 'Accepted', 'Completed'] },
        '@ondc/org/fee': { type: 'string', required: true },
      },
    },
  };
  return {
    openapi: '3.0.0',
    info: { domain: DOMAIN, version },
    paths: Object.fromEntries(paths),
    components: { schemas },
  };
}

export const fileOf = (id) => `config/flows/LOOSE TEA/${id.replace(/\W/g, '_')}.yaml`;

/** Writes a clone of one branch into `folder`, and gives that. */
export function writeBuild(folder, { version = '2.0.0', flows = FLOWS } = {}) {
  const entries = Object.entries(flows);
  const index = entries.map(([id, { tags = [] }]) => ({
    type: 'playground',
    id,
    usecase: 'LOOSE TEA',
    tags,
    description: `The flow ${id}`,
    config: { $ref: fileOf(id).replace('config/flows', '.') },
  }));
  const configs = entries.map(([id, { steps, helpers = '' }]) => {
    const meta = { domain: DOMAIN, version, flowId: 'a copy', description: 'of another flow' };
    return [fileOf(id), { meta, steps, helperLib: encoded(helpers), validationLib: '', transaction_history: [] }];
  });
  const files = {
    'config/index.yaml': {
      openapi: '3.0.0',
      info: { domain: DOMAIN, version },
      'x-flows': { $ref: './flows/index.yaml#/flows' },
    },
    'config/specs/openapi.yaml': openApiOf(version),
    'config/errors/index.yaml': { code: [{ code: '40002', Event: 'Sold out' }] },
    'config/flows/index.yaml': { flows: index },
    'config/flows/LOOSE TEA/Unlisted.yaml': { meta: {}, steps: [{}] },
    ...Object.fromEntries(configs),
  };
  const texts = Object.entries(files).map(([name, value]) => [name, JSON.stringify(value, undefined, 1)]);
  return writeFiles(folder, {
    ...Object.fromEntries(texts),
    'deploy.yml': 'on: [push\n',
    'config/docs/overview.md': '# Tea',
  });
}
