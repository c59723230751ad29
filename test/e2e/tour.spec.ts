// Every screen and tab of the sample desk. With CHANGGU_PICTURES=FOLDER it goes through every language in both
// schemes and at both zooms, and leaves a picture of each there.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, expectAccessible, expectNothingClipped, test } from '#test/support/app.ts';
import { root } from '#test/support/scratch.ts';
import { screensOf } from '#test/support/window.ts';

const pictures = process.env.CHANGGU_PICTURES;

const everyLook = readdirSync(join(root, 'resources/languages')).flatMap((language) =>
  ['light', 'dark'].flatMap((scheme) => [1, 1.5].map((zoom) => ({ language, scheme, zoom }))),
);

// The two languages with the longest labels.
const hardestLooks = [
  { language: 'ru', scheme: 'light', zoom: 1 },
  { language: 'uz', scheme: 'dark', zoom: 1.5 },
];

for (const { language, scheme, zoom } of pictures ? everyLook : hardestLooks) {
  const look = `${language}-${scheme}-${zoom * 100}`;

  test(`every screen is accessible and nothing is clipped: ${look}`, async ({ launch }) => {
    test.slow();
    const app = await launch({ language });
    const { page } = app;
    await page.emulateMedia({ colorScheme: scheme, reducedMotion: 'reduce' });
    // Zooming a 1366×768 window leaves the page this many CSS pixels.
    await page.setViewportSize({ width: Math.round(1366 / zoom), height: Math.round(768 / zoom) });

    async function inspect(name) {
      await app.settled();
      await expect.soft(page.getByText(app.t('couldNotShow')), name).toHaveCount(0);
      await expectNothingClipped(page);
      if (hardestLooks.some((hard) => hard.language === language)) await expectAccessible(page);
      if (pictures) await page.screenshot({ path: join(pictures, look, `${name}.png`) });
    }

    const screens = await screensOf(app);
    expect(screens.length).toBeGreaterThan(15);
    for (const screen of screens) {
      await app.goTo(screen);
      await inspect(screen);
      if (screen === 'preferences') continue;
      const tabs = page.locator('main :is([role=tablist], [role=radiogroup])').first().locator('[role=tab], label');
      for (let tab = 1; tab < (await tabs.count()); tab++) {
        await tabs.nth(tab).click();
        await inspect(`${screen}-${tab}`);
      }
    }
  });
}
