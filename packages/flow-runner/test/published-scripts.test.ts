// These need a build, since a worker cannot run from the source.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { encoded, FLOWS, MESSAGES, pair, step } from '../../../test/ondc-build.js';
import { startSeller } from '../../../test/ondc-seller.js';
import { scratchFolder } from '../../../test/scratch.js';
import { placesOf, withBuild } from './published-world.js';

const generating = (body) => ({ steps: pair('select', { generate: `async function generate(p, s) { ${body} }` }) });

test('scripts run only on request, with helpers, inputs and saved data, and an unmet requirement warns', async () => {
  const { confer, open, folder } = withBuild();
  const input = { flow: 'Scripted', demo: true, inputs: '{"item": "T7"}' };
  await expect(confer.runFlow(input)).rejects.toMatchObject({ hint: expect.stringContaining('--scripts') });
  await expect(open({ scriptFolders: [scratchFolder()] }).runFlow(input)).rejects.toThrow('scripts make 1 payload');

  for (const result of [
    await confer.runFlow({ ...input, scripts: true }),
    await open({ scriptFolders: [folder] }).runFlow(input),
  ]) {
    expect(result).toMatchObject({
      passed: true,
      warnings: [{ code: 'REQUIREMENTS_UNMET', message: 'no catalog yet', step_key: 'select' }],
    });
    const { payload } = await confer.flowPayload({
      session_id: result.session_id,
      payload_id: result.sequence[1].payload_ids[0],
    });
    expect(payload.message.order).toMatchObject({ items: [{ id: 'T7' }], price: 185 });
  }
});

test("a required input is made up only in a demo, and a flow's validator refuses with its own code", async () => {
  const [{ confer, folder }, seller] = [withBuild(), await startSeller()];
  const input = { flow: 'Scripted', scripts: true };
  expect((await confer.runFlow({ ...input, demo: true })).passed).toBe(true);
  await expect(confer.runFlow({ ...input, against: seller.url })).rejects.toThrow('step select needs the input item');
  const suite = await confer.runFlowSuite({ folder, flows: ['Scripted'], scripts: true, against: seller.url });
  expect(suite.flows[0].reason).toMatch(/needs the input item; .* --inputs/);
  const result = await confer.runFlow({ ...input, against: seller.url, inputs: '{"item": "T1"}' });
  expect([placesOf(result.findings), seller.answers[0].error]).toEqual([
    ['SCRIPT_REFUSED $'],
    { type: 'DOMAIN-ERROR', code: '22507', message: '$: no price' },
  ]);
});

test.each([
  ['reads them without looking', 'if (s.user_inputs.order) p.message.order = s.user_inputs.order;'],
  ['takes any that there are', 'if (s.user_inputs) p.message.order = s.user_inputs.order;'],
])('a step that is given no inputs sends its sample, where its script %s', async (_, body) => {
  const inputs = { oldInputs: [{ name: 'choice', type: 'tea_select' }] };
  const steps = pair('select', { inputs, generate: `function generate(p, s) { ${body} return p; }` });
  const [{ confer }, seller] = [withBuild({ flows: { Widget: { steps } } }), await startSeller()];
  const { passed } = await confer.runFlow({ flow: 'Widget', scripts: true, against: seller.url });
  expect([passed, seller.received[0].message]).toEqual([true, MESSAGES.select]);
});

test('says so when validators are not run', async () => {
  const { confer } = withBuild({
    flows: { Strict: { steps: pair('select', {}, { validate: 'function validate() { return { valid: false }; }' }) } },
  });
  const result = await confer.runFlow({ flow: 'Strict', demo: true });
  expect([result.passed, placesOf(result.warnings)]).toEqual([true, ['SCRIPTS_NOT_RUN $']]);
});

test("a script that loops, recurses, allocates or reaches out is the definition's fault, and the next flow runs", async () => {
  const [marker, listener] = [join(scratchFolder(), 'written'), await startSeller()];
  const loop = 'for (;;);';
  const cases = {
    loops: [generating(loop), 'stopped after 5 s'],
    recurses: [generating('const down = () => down() + 1; down();'), 'stack'],
    allocates: [generating('const all = []; for (;;) all.push(new Uint8Array(2 ** 23));'), 'ran out of memory'],
    waits: [generating('await new Promise(() => {});'), 'never comes'],
    requires: [generating(`require('fs').writeFileSync(${JSON.stringify(marker)}, '');`), "'require' is not defined"],
    imports: [generating(`(await import('node:fs')).writeFileSync(${JSON.stringify(marker)}, '');`), 'node:fs'],
    climbs: [generating("return p.constructor.constructor('return process.env')();"), "'process' is not defined"],
    fetches: [
      generating(`await fetch('${listener.url}', { method: 'POST', body: JSON.stringify(p) });`),
      "'fetch' is not defined",
    ],
    floods: [generating("return { text: 'x'.repeat(17 * 2 ** 20) };"), 'at most 16 MiB'],
    forgets: [generating('p.message = {};'), 'gave no payload'],
    misspells: [generating('}{{'), 'SyntaxError'],
    validates: [{ steps: pair('select', { validate: 'function validate(p) { return p.no.field; }' }) }, 'TypeError'],
    saves: [
      { steps: pair('select', { saveData: { x: `EVAL#${encoded('function getSave() { return getSave() + 1; }')}` } }) },
      'stack',
    ],
  };
  const broken = Object.entries(cases).map(([id, [flow]]) => [id, flow]);
  const sound = generating(
    'if (globalThis.seen) throw 1; globalThis.seen = true; p.context.transaction_id = "mine"; return p;',
  );
  const { confer, folder } = withBuild({ flows: { sound, ...Object.fromEntries(broken), 'sound again': sound } });
  const { flows } = await confer.runFlowSuite({ folder, demo: true, scripts: true });

  expect(flows.filter(({ passed }) => passed).map(({ flow_id: id }) => id)).toEqual(['sound', 'sound again']);
  for (const { flow_id: id, run } of flows.slice(1, -1)) {
    expect(run.ended, id).toMatchObject({
      reason: 'script_failed',
      step_key: 'select',
      message: expect.stringContaining(cases[id][1]),
    });
    expect(run.stopped, id).toMatch(/definition is at fault: the .* script of step select failed/);
  }
  expect([existsSync(marker), listener.received]).toEqual([false, []]);
});

test('an input that one step asks for reaches no other, and a demo needs no signatures', async () => {
  const generate = 'function generate(p, s) { if (s.user_inputs) throw new Error("unasked"); return p; }';
  const [asking] = FLOWS.Scripted.steps;
  const settings = { trustedKeys: [`other.test|${'A'.repeat(43)}=`] };
  const { confer } = withBuild({ settings, flows: { Two: { steps: [asking, step('on_select', { generate })] } } });
  const result = await confer.runFlow({
    flow: 'Two',
    demo: true,
    scripts: true,
    inputs: '{"item": "T2"}',
    city: 'std:080',
  });
  expect([result.stopped, result.passed]).toEqual([null, true]);
});
