import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { chromium } from 'playwright-core';
import { afterAll, expect, onTestFinished } from 'vitest';
import { scratchFolder } from '../../../test/scratch.js';
import { eventually } from '../../cli/test/team.js';

const executablePath = process.env.PATH.split(':')
  .map((folder) => join(folder, 'chromium'))
  .find(existsSync);

/** Gives a function that opens a page. A request to another origin, a dialog or a script error fails the test. */
export function useBrowser() {
  let browser = null;
  afterAll(async () => (await browser)?.close());
  return async ({ skip }, server, { path = '', token = server.token, hasClock = false, ...options } = {}) => {
    if (!executablePath && process.env.NO_SKIPS) throw new Error('Chromium is not installed');
    skip(!executablePath, 'needs chromium on PATH');
    browser ??= chromium.launch({
      executablePath,
      env: { HOME: scratchFolder(), PATH: '/usr/bin:/bin' },
      args: ['--disable-quic'],
    });
    const profile = await (await browser).newContext({ viewport: { width: 1280, height: 800 }, ...options });
    const page = await profile.newPage();
    const faults = [];
    page.on('request', (request) => request.url().startsWith(server.url) || faults.push(request.url()));
    page.on('pageerror', (error) => faults.push(error.message));
    page.on('dialog', (dialog) => faults.push(dialog.message()) && dialog.dismiss());
    page.on('console', (message) => /Content Security Policy/.test(message.text()) && faults.push(message.text()));
    onTestFinished(async () => {
      await profile.close();
      expect(faults).toEqual([]);
    });
    if (hasClock) await page.clock.install();
    await page.goto(`${server.url}/#${token && `token=${token}`}${path}`);
    return page;
  };
}

export const PHONE = { width: 360, height: 700 };
export const textsOf = (page, selector) => page.locator(selector).allTextContents();
export const shows = (page, selector, texts) =>
  eventually(async () => expect(await textsOf(page, selector)).toEqual(texts));
export const untilLive = (page) => page.locator('.live[data-on=true]').waitFor({ state: 'attached' });

/** Waits until the reader can see the start of it: it is on the screen, and nothing clips or covers it. */
export function untilInView(locator) {
  const isOnTop = (element) => {
    const [{ left, top }] = element.getClientRects();
    return element.contains(document.elementFromPoint(left + 3, top + 6));
  };
  return eventually(async () => expect(await locator.evaluate(isOnTop)).toBe(true));
}

/** Clicks the copy button in it, and gives what the clipboard then holds. */
export async function copyFrom(locator) {
  await locator.page().context().grantPermissions(['clipboard-read']);
  await locator.getByRole('button', { name: 'Copy' }).click();
  return locator.evaluate(() => navigator.clipboard.readText());
}
