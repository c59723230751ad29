import { expect, expectAccessible, test } from '#test/support/app.ts';
import { textOf } from '#test/support/window.ts';

test('staff and customer change language separately, at once', async ({ launch }) => {
  const app = await launch({ desk: 'empty', language: 'ko' });
  await app.goTo('preferences');
  await expectAccessible(app.page);
  const customer = await app.customer();
  await customer.getByRole('button', { name: 'Tiếng Việt' }).click();
  await expect(customer.getByRole('heading')).toHaveText(textOf('vi', 'customer.welcome'));
  await expect(app.page.getByRole('heading', { level: 1 })).toHaveText(textOf('ko', 'preferences.title'));
});
