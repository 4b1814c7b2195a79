import axe from 'axe-core';
import { expect, test } from 'vitest';
import { PHONE, useBrowser } from './browser.js';
import { startScene, visit } from './scene.js';

const open = useBrowser();
/** Tall, since what is scrolled out of view is not judged. */
const SCREENS = { wide: { width: 1280, height: 2400 }, phone: { ...PHONE, height: 3600 } };

/** What breaks WCAG 2.1 AA, contrast included, and what has to be scrolled sideways to be read. */
async function faultsOf(page) {
  return page.evaluate(async () => {
    // Browsers let the keyboard into whatever scrolls.
    const rules = { 'scrollable-region-focusable': { enabled: false } };
    const { violations, passes } = await window.axe.run({ runOnly: ['wcag2a', 'wcag2aa', 'wcag21aa'], rules });
    const panes = [document.documentElement, ...document.querySelectorAll('.scroll, .moves, .tabs')];
    return [
      ...violations.flatMap(({ nodes }) => nodes.map(({ target, failureSummary }) => `${target}: ${failureSummary}`)),
      ...(passes.some(({ id }) => id === 'color-contrast') ? [] : ['no contrast was measured']),
      ...panes.filter((pane) => pane.scrollWidth > pane.clientWidth).map((pane) => `${pane.className} is too wide`),
    ];
  });
}

test('every view meets WCAG AA in light and dark, and fits a phone', { timeout: 300_000 }, async (context) => {
  const { server, views } = await startScene();
  const page = await open(context, server);
  await page.evaluate(axe.source);
  const faults = [];
  async function inspect(name) {
    for (const [screen, colorScheme] of [
      ['wide', 'light'],
      ['wide', 'dark'],
      ['phone', 'light'],
    ]) {
      await page.setViewportSize(SCREENS[screen]);
      await page.emulateMedia({ colorScheme });
      for (const fault of await faultsOf(page)) faults.push(`${name}, ${screen}, ${colorScheme}: ${fault}`);
    }
  }
  for (const [name, view] of Object.entries(views)) {
    await visit(page, server, view);
    await inspect(name);
  }
  await server.stop();
  await page.locator('.offline').waitFor();
  await inspect('offline');
  await page.getByRole('button', { name: 'Sign out' }).click();
  await inspect('signed out');
  expect(faults).toEqual([]);
});
