import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { chromium } from 'playwright-core';
import { afterAll, expect, onTestFinished } from 'vitest';
import { scratchFolder } from '../../../test/scratch.js';

const executablePath = process.env.PATH.split(':')
  .map((folder) => join(folder, 'chromium'))
  .find(existsSync);

/** Gives a function that opens a page. A request to another origin, a dialog or a script error fails the test. */
export function useBrowser() {
  let browser = null;
  afterAll(async () => (await browser)?.close());
  return async ({ skip }, server, { path = '', token = server.token, ...options } = {}) => {
    if (!executablePath && process.env.NO_SKIPS) throw new Error('Chromium is not installed');
    skip(!executablePath, 'needs chromium on PATH');
    browser ??= chromium.launch({
      executablePath,
      env: { HOME: scratchFolder(), PATH: '/usr/bin:/bin' },
      args: ['--disable-quic'],
    });
    const page = await (await browser).newPage({ viewport: { width: 1280, height: 800 }, ...options });
    const faults = [];
    page.on('request', (request) => request.url().startsWith(server.url) || faults.push(request.url()));
    page.on('pageerror', (error) => faults.push(error.message));
    page.on('dialog', (dialog) => faults.push(dialog.message()) && dialog.dismiss());
    page.on('console', (message) => /Content Security Policy/.test(message.text()) && faults.push(message.text()));
    onTestFinished(async () => {
      await page.close();
      expect(faults).toEqual([]);
    });
    await page.goto(`${server.url}/#${token && `token=${token}`}${path}`);
    return page;
  };
}
