// A seller app for the build in ondc-build.ts, written from Beckn's wire format alone.
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { setTimeout } from 'node:timers/promises';
import { onTestFinished } from 'vitest';
import { MESSAGES } from './ondc-build.js';

export const SELLER_ID = 'tea.test';

/**
 * - `spoil`: by action, changes that callback before it is sent. It may be async, and may give further bodies to send.
 * - `answer`: by action, the status and the body that a request gets in place of an ACK.
 * - `page`: its form. With one, each on_select links to it.
 * - `reportsForm`: a submission makes it send on_status, a moment before it answers.
 */
export async function startSeller({ spoil = {}, answer = {}, page, reportsForm = false, path = '/bpp' } = {}) {
  const self = { url: '', received: [], answers: [], submissions: [] };

  async function callBack(request, action, messageId) {
    const message = structuredClone(MESSAGES[action]);
    if (action === 'on_confirm') message.order.state = 'Accepted';
    if (action === 'on_select' && page) message.order.xinput = { form: { url: `${self.url}/form` } };
    const own = { action, bpp_id: SELLER_ID, bpp_uri: `${self.url}${path}`, message_id: messageId };
    const payload = {
      context: { ...structuredClone(request.context), ...own, timestamp: new Date().toISOString() },
      message,
    };
    const further = await spoil[action]?.(payload, request);
    for (const body of [payload, ...(Array.isArray(further) ? further : [])]) {
      const response = await fetch(`${request.context.bap_uri}/${action}`, {
        method: 'POST',
        body: JSON.stringify(body),
      });
      self.answers.push({ action, status: response.status, ...(await response.json()) });
    }
  }

  async function serve(request, response) {
    const raw = await text(request);
    if (request.url === '/form') return response.end(page);
    if (request.url === '/submit') {
      self.submissions.push(raw);
      if (reportsForm) await Promise.race([callBack(self.received.at(-1), 'on_status', randomUUID()), setTimeout(500)]);
      return response.end(JSON.stringify({ submission_id: `sub-${self.submissions.length}` }));
    }
    const body = JSON.parse(raw);
    const { action, message_id: messageId } = body.context;
    self.received.push({ path: request.url, ...body });
    const [status, reply] = answer[action] ?? [200, { message: { ack: { status: 'ACK' } } }];
    response.writeHead(status).end(JSON.stringify(reply));
    if (reply.message?.ack.status !== 'ACK') return;
    await callBack(body, `on_${action}`, messageId);
    if (action === 'confirm' && !page) await callBack(body, 'on_status', randomUUID());
  }

  // A callback fails once its test has closed Confer.
  const server = createServer((request, response) => serve(request, response).catch(() => response.destroy()));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  self.url = `http://127.0.0.1:${server.address().port}`;
  onTestFinished(() => server.close().closeAllConnections());
  return self;
}
