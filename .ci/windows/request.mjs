import { once } from 'node:events';
import { request } from 'node:http';
import { text } from 'node:stream/consumers';

/** A GET, or with a body a POST. `fetch` cannot connect under Wine 8, which lacks a keep-alive option that it sets. */
export async function send(url, body, headers = {}) {
  const sent = request(url, { method: body ? 'POST' : 'GET', headers, agent: false }).end(body && JSON.stringify(body));
  const [response] = await once(sent, 'response');
  return { type: response.headers['content-type'], text: await text(response) };
}
