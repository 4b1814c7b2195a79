import { expect, test } from 'vitest';
import { SECRET } from '../../../test/claude-history.js';
import { startParticipant } from '../../../test/participant.js';
import { startServer } from '../../cli/test/server.js';
import { shows, textsOf, untilLive, useBrowser } from './browser.js';
import { runFlow } from './scene.js';

const open = useBrowser();
const arrowsOf = (page) =>
  page
    .locator('.arrow')
    .evaluateAll((arrows) =>
      arrows.map((arrow) => [...arrow.querySelectorAll('code, .badge')].map((part) => part.textContent).join(' ')),
    );

test('shows a flow as a sequence diagram, with its findings and masked payloads', async (context) => {
  const [server, participant] = [await startServer(), await startParticipant('retail_order', 'BAP')];
  const { session_id, callback_url } = (
    await server.call('createFlowSession', { ...participant.session, auto_advance: false })
  ).session;
  await server.call('startFlow', { session_id, flow_id: 'retail_order' });
  participant.callbackUrl = callback_url;
  await participant.post('search', { ...participant.payload('search', 't1'), note: SECRET });
  const page = await open(context, server, { path: '/flows' });
  await page.getByRole('link', { name: 'retail_order' }).click();
  await page.locator('.arrow').first().click();
  await page.getByText('"[redacted]"').waitFor();
  await untilLive(page);
  await participant.post('init', participant.payload('init', 't1'));
  await shows(page, '[aria-label=Findings] li', [expect.stringContaining('init came early')]);
  expect((await arrowsOf(page)).slice(0, 3)).toEqual(['search ACK', 'init NACK out of order', 'on_search responding']);
  // Looking on takes no event from the agent that drives the run.
  expect((await server.call('flowEvents', { session_id })).delivered_through).toBe(0);
});

test('shows each payload of a repeated step, and each answer beside its request', async (context) => {
  const [server, participant] = [await startServer(), await startParticipant('render_job', 'WORKER')];
  await runFlow(server.cli, 'render_job', participant);
  const page = await open(context, server, { path: '/flows' });
  await page.getByRole('link', { name: 'render_job' }).click();
  await shows(page, '.heading .badge', ['passed']);
  expect((await arrowsOf(page)).slice(0, 4)).toEqual([
    'submit ACK',
    expect.stringMatching(/^accepted ACK replies to #\d+$/),
    'progress ACK 1 of 2',
    'progress ACK 2 of 2',
  ]);
  for (const at of [1, 2, 3]) await page.locator('.arrow').nth(at).click();
  const repeated = ['Request: progress', 'Answer, HTTP 200'];
  await shows(page, '.payloads h3', [
    'Request: submit',
    'Reply: accepted',
    'Answer, HTTP 200',
    ...repeated,
    ...repeated,
  ]);
  const [request, reply, answer, first, , second] = (await textsOf(page, '.payloads pre')).map((text) =>
    JSON.parse(text),
  );
  expect([reply.request_id, answer]).toEqual([request.request_id, { ok: true }]);
  expect(first.request_id).not.toBe(second.request_id);
  const topOf = async (at) => (await page.locator('.payloads h3').nth(at).boundingBox()).y;
  expect(await topOf(0)).toBe(await topOf(1));
});

test('says why a run ended', async (context) => {
  const [server, participant] = [await startServer(), await startParticipant('retail_order', 'BPP')];
  participant.once.select = 'refuse';
  await runFlow(server.cli, 'retail_order', participant);
  const page = await open(context, server, { path: '/flows' });
  await page.getByRole('link', { name: 'retail_order' }).click();
  await shows(page, '.row .badge:first-child, .heading .badge', ['ended: nack', 'ended: nack']);
  await shows(page, '[aria-label="Why it ended"] :is(p, pre)', [
    expect.stringContaining('select'),
    expect.stringContaining('30000'),
  ]);
  expect(await page.getByLabel('What is next').count()).toBe(0);
});

test('shows refused callbacks, and leads to earlier attempts and back', async (context) => {
  const [server, participant] = [await startServer(), await startParticipant('retail_order', 'BAP')];
  const { session } = await server.call('createFlowSession', { ...participant.session, auto_advance: false });
  const run = { session_id: session.session_id, flow_id: 'retail_order' };
  await server.call('startFlow', run);
  participant.callbackUrl = session.callback_url;
  await participant.post('search', participant.payload('search', 't1'));
  const page = await open(context, server, { path: `/flows/${run.session_id}/retail_order` });
  await untilLive(page);
  await server.call('restartFlow', { ...run, reason: 'the wrong *catalog*' });
  await participant.post('select', { ...participant.payload('select', 't1'), note: SECRET });
  await shows(page, '[aria-label="Earlier attempts"] li', [
    expect.stringMatching(/^Attempt 1: 1 step done.*the wrong \*catalog\*$/),
  ]);

  await page.getByRole('link', { name: 'Attempt 1' }).click();
  await shows(page, '[aria-label="Why it ended"] p', ['The run was started again: the wrong *catalog*']);
  await shows(page, '[aria-label="Refused calls"] li', [expect.stringMatching(/^select: HTTP \d+/)]);
  await page.locator('.arrow', { hasText: 'refused' }).click();
  await shows(page, '.payloads pre', [expect.stringContaining('[redacted]'), expect.stringContaining('NACK')]);
  await page.getByRole('link', { name: 'the latest attempt' }).click();
  await page.locator('.heading').getByText('attempt 2').waitFor();
});
