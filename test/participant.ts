// The other side of the bundled flows, written from their wire format alone.
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { setTimeout } from 'node:timers/promises';
import { onTestFinished } from 'vitest';

const order = { items: [{ id: 'tea-250' }] };

export const protocols = {
  retail_order: {
    build: { domain: 'retail', version: '1.1.0', usecase: 'order' },
    parties: ['BAP', 'BPP'],
    ack: (ok) => ({ message: { ack: { status: ok ? 'ACK' : 'NACK' } }, ...(!ok && { error: { code: '30000' } }) }),
    isAck: (body) => body.message?.ack.status === 'ACK',
    open: ({ context }) => ({ action: context.action, transaction: context.transaction_id, id: context.message_id }),
    wrap: ({ action, transaction, id, url, role }, message) => ({
      context: {
        action,
        transaction_id: transaction,
        message_id: id,
        timestamp: new Date().toISOString(),
        [`${role.toLowerCase()}_id`]: 'shop.test',
        [`${role.toLowerCase()}_uri`]: url,
      },
      message,
    }),
    // After each of these has come, the participant sends those.
    BAP: { start: ['search'], on_search: ['select'], on_select: ['fill', 'init'], on_init: ['confirm'] },
    BPP: {
      search: ['on_search'],
      select: ['on_select'],
      init: ['on_init'],
      confirm: ['on_confirm'],
      track: ['on_track'],
    },
    bodies: (url) => ({
      search: { intent: {} },
      on_search: { catalog: { providers: [{ id: 'p', items: [] }] } },
      on_select: { order: { quote: {}, xinput: { form: { url: `${url}/form` } } } },
      on_track: { tracking: {} },
      other: { order },
    }),
  },
  render_job: {
    build: { domain: 'jobs', version: 'v1', usecase: 'render' },
    parties: ['CLIENT', 'WORKER'],
    ack: (ok) => ({ ok }),
    isAck: (body) => body.ok,
    open: (body) => ({ action: body.event, transaction: body.job_id, id: body.request_id }),
    wrap: ({ action, transaction, id, url, role }, body) => ({
      event: action,
      job_id: transaction,
      request_id: id,
      [`${role.toLowerCase()}_url`]: url,
      ...body,
    }),
    CLIENT: { start: ['submit'], finished: ['release'] },
    WORKER: { submit: ['accepted', 'progress', 'progress', 'finished'], ping: ['pong'] },
    bodies: () => ({ other: { document: 'x', format: 'png', position: 3, stage: 'busy', file: 'a.png' } }),
  },
};

const FORM = `<form action="/form/submit" method="post"><input type="hidden" name="token" value="t1">
<label for="s">Street &amp; number</label><input id="s" name="street" required><input name="postcode" required></form>`;

export async function startParticipant(flow, role, { isSilent = false } = {}) {
  const protocol = protocols[flow];
  const lifetime = new AbortController();
  const self = {
    url: '',
    callbackUrl: '',
    /** Every call that came, with its headers. */
    received: [],
    submissions: [],
    page: FORM,
    /** By action, used once: 'refuse', 'hang', 'drop', or a function that answers. */
    once: {},
    /** Its own next call of this action is first sent without a body. */
    spoils: undefined,
    session: { ...protocol.build, np_type: role, subscriber_url: '' },
    payload: (action, transaction, id = randomUUID()) => {
      const bodies = protocol.bodies(self.url);
      return protocol.wrap({ action, transaction, id, url: self.url, role }, bodies[action] ?? bodies.other);
    },
    async post(action, payload, headers = {}) {
      const body = typeof payload === 'string' ? payload : JSON.stringify(payload);
      const response = await fetch(`${self.callbackUrl}/${action}`, { method: 'POST', body, headers });
      return { status: response.status, headers: response.headers, body: await response.json() };
    },
    open: () => react('start', { transaction: randomUUID() }),
  };

  async function persistently(send) {
    while (!lifetime.signal.aborted) {
      const answer = await send().catch(() => undefined);
      if (answer && answer.status < 500) return answer;
      await setTimeout(50);
    }
  }

  async function react(to, { transaction, id }, body) {
    for (const action of protocol[role][to] ?? []) {
      if (action === 'fill') {
        const page = await persistently(() => fetch(body.message.order.xinput.form.url));
        const target = /action="([^"]*)"/.exec((await page?.text()) ?? '')?.[1].replaceAll('&amp;', '&');
        await persistently(() => fetch(target, { method: 'POST', body: new URLSearchParams('street=a&postcode=1') }));
        continue;
      }
      const messageId = /^(on_|accepted|pong)/.test(action) ? id : randomUUID();
      if (self.spoils === action) {
        self.spoils = undefined;
        await self.post(action, protocol.wrap({ action, transaction, id: messageId, url: self.url, role }, {}));
      }
      const payload = self.payload(action, transaction, messageId);
      await persistently(() => self.post(action, payload));
    }
  }

  const handled = new Set();
  const server = createServer(async (request, response) => {
    const raw = await text(request);
    if (request.url === '/form') return response.end(self.page);
    if (request.url === '/form/submit') {
      self.submissions.push(Object.fromEntries(new URLSearchParams(raw)));
      return response.end('{"data": {"submission_id": "sub-1"}}');
    }
    const body = JSON.parse(raw);
    const call = protocol.open(body);
    self.received.push({ ...call, body, raw, headers: request.headers });
    const special = self.once[call.action];
    delete self.once[call.action];
    if (typeof special === 'function') return special(response, call);
    if (special === 'hang') return;
    if (special === 'drop') return request.socket.destroy();
    response.end(JSON.stringify(protocol.ack(special !== 'refuse')));
    if (special || isSilent || handled.has(raw)) return;
    handled.add(raw);
    await react(call.action, call, body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  self.url = `http://127.0.0.1:${server.address().port}`;
  self.session.subscriber_url = self.url;
  self.stop = () => {
    lifetime.abort();
    server.close().closeAllConnections();
  };
  onTestFinished(self.stop);
  return self;
}

/** Calls what `next` names until the run is complete, or `stopsAt` says so. */
export async function followNext(call, run, stopsAt = () => false) {
  for (let turn = 0; turn < 200; turn++) {
    const status = await call('flow_get_status', run);
    if (status.next.outcome === 'COMPLETE' || stopsAt(status)) return status;
    await call(status.next.tool, status.next.arguments);
  }
  throw new Error('the run does not end');
}
