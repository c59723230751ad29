// Playwright's `test`, with `launch` and `scratch`. A test fails if the app logged a fault while it ran.
import { execFileSync } from 'node:child_process';
import { cpSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { AxeBuilder } from '@axe-core/playwright';
import { test as base, expect } from '@playwright/test';
import { newFolder, removeFolder, root } from './scratch.ts';
import { executablePath, openApp } from './window.ts';

export { expect };

/** Runs a TypeScript file on the product's runtime, and gives what it printed. */
export function runOnElectron(script, args, env = {}) {
  const options = { env: { ...process.env, ELECTRON_RUN_AS_NODE: '1', ...env }, encoding: 'utf8' };
  return execFileSync(executablePath, [join(root, script), ...args], options);
}

export const test = base.extend({
  // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
  scratch: async ({}, provide) => {
    const folder = newFolder();
    await provide(folder);
    removeFolder(folder);
  },

  /** `launch({ desk: 'sample' | 'empty' | 'none', language, folder })`. Those desks have no accounts. */
  launch: async ({ scratch }, provide, { project }) => {
    const apps = [];
    await provide(async ({ desk = 'sample', language = 'en', folder = undefined } = {}) => {
      const place = folder ?? join(scratch, `desk-${apps.length}`);
      if (!folder && desk === 'empty') runOnElectron('test/support/make-desk.ts', [place, desk]);
      if (!folder && desk === 'sample') {
        const template = join(project.outputDir, 'sample-desk');
        if (!existsSync(template)) runOnElectron('test/support/make-desk.ts', [template, desk]);
        cpSync(template, place, { recursive: true });
      }
      apps.push(await openApp(place, { language }));
      return apps.at(-1);
    });
    await Promise.all(apps.map((app) => app.close()));
    expect(apps.flatMap((app) => app.faults)).toEqual([]);
  },
});

/** Nothing fades during the scan: a notice that is halfway gone has too little contrast, whatever its colours. */
export async function expectAccessible(page) {
  await page.evaluate(() => {
    const still = new CSSStyleSheet();
    still.replaceSync('* { transition: none !important; animation: none !important }');
    document.adoptedStyleSheets.push(still);
  });
  const { violations } = await new AxeBuilder({ page }).setLegacyMode().analyze();
  await page.evaluate(() => void document.adoptedStyleSheets.pop());
  const found = violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html.slice(0, 200)}`));
  expect.soft(found, page.url()).toEqual([]);
}

/** No label is cut off by its button, tab or badge, and the page does not scroll sideways. */
export async function expectNothingClipped(page) {
  const clipped = await page.evaluate(() =>
    [
      ...document.querySelectorAll(
        'html, main, button *, [role=tab] *, label, label *, th, h1, h2, [class*=Badge-label]',
      ),
    ]
      .filter((element) => element.clientWidth > 1 && element.scrollWidth > element.clientWidth + 1)
      .filter((element) => element.textContent && !element.closest('[data-truncate], [data-line-clamp]'))
      .map((element) => `${element.tagName}: ${element.textContent.slice(0, 60)}`),
  );
  expect.soft(clipped, page.url()).toEqual([]);
}
