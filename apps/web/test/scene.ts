import { SECRET } from '../../../test/claude-history.js';
import { startParticipant } from '../../../test/participant.js';
import { startServer } from '../../cli/test/server.js';
import { newTeam } from '../../cli/test/team.js';

const LONG_PATH = `/work/${'a-folder-with-a-long-name/'.repeat(5)}shop`;
const PROSE = `## The okapi

**Rounding** is in \`cart.ts\`; see [the rule](https://example.com/${'long'.repeat(40)}).

> It was off by a cent.

| File | Before | After | Why | Checked by |
|---|---|---|---|---|
| src/checkout/cart.ts | 10.005 | 10.01 | banker's rounding | cart.test.ts |

\`\`\`ts
// Half goes up.
export function round(cents: number, label = 'total'): number { return Math.round(cents * 100) / 100 || null; }
\`\`\``;
const TASKS = [
  { name: 'rounding', prompt: 'Round totals in src/__init__.py, so that 2*3*4.005 comes to 24.03' },
  { name: 'invoices', prompt: 'Print the invoice in the locale of the buyer' },
  { name: 'manual', prompt: 'Describe both', dependsOn: ['rounding', 'invoices'] },
];

/** A server with something in every view. Each view is its address, what it shows once loaded, and what to unfold. */
export async function startScene() {
  const team = newTeam({
    'Mend the totals': "vflow dispatch --text 'Change cart.ts'",
    'Change cart.ts': "echo 'export const cents = 2;' > cart.ts; vtell --report --text 'Now in **cents**.'",
    'Now in **cents**': "vflow finish --text 'Totals are kept in `cents`.'",
    'Split the checkout': `vflow propose --text '${JSON.stringify({ tasks: TASKS })}'`,
    'Round totals': 'echo The model is not available to this account; exit 1',
    'Print the invoice': "vflow stop --text 'Not needed'",
  });
  await team.makeRepository();
  await team.shell("echo 'export const cents = 1;' > cart.ts; git add .; git commit -qm Cart");
  const done = await team.json("vspawn --plan-execute --worktree --check 'echo 12 passed' --wait 'Mend the totals'");
  const split = await team.json("vspawn --plan-execute --split-tasks 'Split the checkout' > /dev/null; vflow wait");
  await team.shell('vflow confirm; vflow wait');

  const participant = await startParticipant('retail_order', 'BPP');
  participant.once.select = 'refuse';
  await runFlow(team, 'retail_order', participant);

  const session = team.session('the-session', { cwd: LONG_PATH, time: new Date().toISOString() });
  session.talk(`Is the okapi in ${LONG_PATH}?\n- old\n+ new ${SECRET}`).reply(PROSE);
  session.tool('Edit', { file_path: `${LONG_PATH}/cart.ts` }, 'line\n'.repeat(30));
  team.session('helper12', { parent: 'the-session' }).talk('Look for the okapi');

  const server = await startServer(team);
  const [flow] = (await server.call('listFlowRuns')).runs;
  const views = {
    search: ['/sessions?q=okapi', '.snippet'],
    closest: ['/sessions?q=hungry+okapi', '.closest'],
    matches: ['/sessions/the-session/matches?q=okapi', '.entry mark'],
    conversation: ['/sessions/the-session/1?mark=okapi&unfold=1', '.call'],
    outline: ['/sessions/the-session/outline', '.entry'],
    calls: ['/sessions/the-session/calls', '.entry'],
    tree: ['/sessions/the-session/tree', '.tree .tree'],
    missing: ['/sessions/nothing', 'main [role=alert]'],
    workflows: ['/workflows', '.row'],
    report: [`/workflows/${done.run.id}`, '.facts'],
    changes: [`/workflows/${done.run.id}/changes`, '.diff pre'],
    tasks: [`/workflows/${split.run.id}`, '.task'],
    flows: ['/flows', '.row'],
    run: [`/flows/${flow.session_id}/retail_order`, '.payloads pre', '.arrow[data-tone=bad]'],
    usage: ['/usage', 'tbody tr'],
  };
  return { server, views };
}

export async function visit(page, server, [path, loaded, unfolded]) {
  await page.goto(`${server.url}/#${path}`);
  if (unfolded && (await page.locator(loaded).count()) === 0) await page.locator(unfolded).first().click();
  await page.locator(loaded).first().waitFor();
}

/** Plays the party that opens a flow, until the run ends. */
export function runFlow(cli, flow, participant) {
  const inputs = flow === 'retail_order' ? ['--inputs', '{"item_id": "tea-250"}'] : [];
  const running = cli.start(['confer', 'flow', 'run', flow, '--against', participant.url, '--listen', '0', ...inputs]);
  running.stderr.on('data', (text) => {
    participant.callbackUrl ||= /callbacks go to (\S+)/.exec(text)?.[1] ?? '';
  });
  return running;
}
