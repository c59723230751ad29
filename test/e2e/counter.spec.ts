import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, expectAccessible, expectNothingClipped, test } from '#test/support/app.ts';
import { blankWords, pdfPages, pdfText } from '#test/support/pdf.ts';
import { root } from '#test/support/scratch.ts';
import { textOf } from '#test/support/window.ts';

const priceSheet = join(root, 'test/support/fixtures/price-sheets/korean-excel.csv');

const option = (app, number) => app.page.getByRole('region', { name: app.t('counter:compare.option', { number }) });
const amount = (within, term) => within.locator(`[data-term=${term}] b`);
const button = (app, name, values?) => app.page.getByRole('button', { name: app.t(name, values) });

async function onStep(app, step) {
  await expect(app.page.locator('[aria-current=step]')).toContainText(app.t(`counter:steps.${step}`));
}

async function newVisit(app) {
  await app.goTo('counter');
  await app.page.keyboard.press('n');
  await onStep(app, 'language');
}

/** Waits for the question on the customer's window, and taps an answer. */
async function tap(customer, language, question, answer, values?) {
  await expect(customer.getByRole('heading')).toHaveText(textOf(language, `phrasebook:${question}`));
  await customer.getByRole('button', { name: textOf(language, `phrasebook:answers.${answer}`, values) }).click();
}

async function confirmAll(customer, language, steps) {
  for (let step = 1; step <= steps; step++) {
    await expect(customer.getByText(textOf(language, 'quote:screen.confirmTitle', { step, steps }))).toBeVisible();
    await customer.getByRole('button', { name: textOf(language, 'quote:screen.understood') }).click();
  }
}

async function savePdf(app, scratch) {
  const path = join(scratch, `${crypto.randomUUID()}.pdf`);
  await app.answerDialogs(path);
  await button(app, 'pdf:savePdf').click();
  await expect(app.page.getByText(path.split('/').at(-1))).toBeVisible();
  await app.page.keyboard.press('Escape');
  return readFileSync(path);
}

async function expectUnclipped(...pages) {
  for (const page of pages) await expectNothingClipped(page);
}

/** Axe is slow, so it looks at each kind of view once. */
async function expectPresentable(...pages) {
  await expectUnclipped(...pages);
  for (const page of pages) await expectAccessible(page);
}

test('a price sheet goes in, and a Vietnamese customer leaves with a bilingual quote', async ({ launch, scratch }) => {
  const app = await launch({ desk: 'empty', language: 'ko' });
  const { page } = app;
  await app.goTo('catalog');
  await button(app, 'catalog:import.title').first().click();
  await page.getByRole('dialog').locator('input[type=file]').setInputFiles(priceSheet);
  await page
    .getByRole('dialog')
    .getByRole('button', { name: app.t('sheets:apply'), exact: true })
    .click();
  await expect(page.getByRole('dialog')).toBeHidden();

  await newVisit(app);
  const customer = await app.customer();
  await customer.getByRole('button', { name: 'Tiếng Việt' }).click();
  await tap(customer, 'vi', 'form.id', 'residence-card');
  await expect(page.getByRole('button', { name: '신분증 외국인등록증' })).toBeVisible();

  await page.keyboard.press('Alt+4');
  await page.getByRole('button', { name: /갤럭시 S25.*번호이동/ }).click();
  await page.keyboard.press('Control+Enter');

  // 1,055,000 over 24 months with 25% off the plan, against 805,000 with none.
  await expect(amount(option(app, 1), 'monthlyTotal')).toHaveText('87,960원');
  await expect(amount(option(app, 2), 'monthlyTotal')).toHaveText('90,641원');
  await expect(option(app, 1)).toContainText(app.t('quote:screen.cheapest'));
  await expect(amount(customer, 'monthlyTotal')).toHaveText(['87.960 ₩', '90.641 ₩']);
  await expect(customer.getByRole('heading', { name: 'Galaxy S25 256GB' })).toHaveCount(2);

  await option(app, 1).getByLabel('선납금').pressSequentially('55000');
  await expect(amount(customer, 'today').first()).toHaveText('55.000 ₩');
  await amount(customer, 'firstBill').first().click();
  await expect(customer.getByRole('dialog')).toContainText(textOf('vi', 'quote:explain.firstBill'));
  await customer.getByRole('button', { name: textOf('vi', 'quote:screen.close') }).click();
  await expectPresentable(page, customer);

  await page.keyboard.press('F4');
  await expect(customer.locator('main')).not.toContainText('₩');
  await page.keyboard.press('F4');

  await page.keyboard.press('Control+Enter');
  await expect(button(app, 'counter:confirm.issue')).toBeDisabled();
  await confirmAll(customer, 'vi', 4);
  await button(app, 'counter:confirm.issue').click();

  const pdf = await savePdf(app, scratch);
  const [sheet, ...more] = pdfPages(pdf);
  expect(more).toEqual([]);
  // A loan of 1,000,000 is 44,275 a month, and 62,600 in interest.
  for (const words of [
    'Báo giá',
    '견적서',
    '1.155.000',
    '55.000',
    '1.000.000',
    '44.275',
    '62.600',
    '13.750',
    '85.525',
  ]) {
    expect(sheet).toContain(words);
  }
  expect(blankWords(pdf)).toEqual([]);

  await app.goTo('quotes');
  await page.getByRole('row', { name: /갤럭시 S25/ }).click();
  await button(app, 'counter:quotes.sheet').click();
  expect(Buffer.compare(await savePdf(app, scratch), pdf)).toBe(0);
});

test('a day at the counter, in both windows', async ({ launch, scratch }) => {
  const app = await launch({ language: 'ko' });
  const { page } = app;
  const customer = await app.customer();

  await test.step('a Nepali worker with only a passport gets prepaid, and a list of what to bring', async () => {
    await newVisit(app);
    await customer.getByRole('button', { name: 'नेपाली' }).click();
    await tap(customer, 'ne', 'form.id', 'passport');
    await tap(customer, 'ne', 'form.visa', 'E-9');
    await tap(customer, 'ne', 'form.departure', 'staying');
    await tap(customer, 'ne', 'form.payment', 'no');
    await expect(page.getByRole('button', { name: '한국 계좌·카드 아니요' })).toBeVisible();
    await expectPresentable(page, customer);

    await page.keyboard.press('Enter');
    await expect(page.locator('section', { hasText: '가능성 높음' }).getByRole('heading').first()).toHaveText('선불');
    await expect(customer.getByText(textOf('ne', 'quote:rules.postpaid-needs-payment')).first()).toBeVisible();
    await expectPresentable(page, customer);
    await button(app, 'quote:bring').click();
    expect(pdfText(await savePdf(app, scratch))).toMatch(/외국인등록증.*본인 명의 한국 계좌/);

    await page.keyboard.press('p');
    await page.getByRole('searchbox').fill('충전해 드릴까요');
    await page.getByRole('button', { name: '충전해 드릴까요' }).click();
    await page.getByLabel('금액').fill('30000');
    await expect(customer.getByRole('heading')).toHaveText(
      textOf('ne', 'phrasebook:ask.prepaid.topUp', { amount: '₩30,000' }),
    );
    await customer.getByRole('button', { name: /^1/ }).click();
    await expect(page.getByRole('button', { name: /^1 네/, pressed: true })).toBeVisible();
    await page.keyboard.press('Escape');

    await page.keyboard.press('Alt+4');
    await page.keyboard.press('Enter');
    await expect(customer.getByText(textOf('ne', 'quote:explain.prepaid'))).toBeVisible();
    await page.keyboard.press('Enter');
    await confirmAll(customer, 'ne', 1);
    await button(app, 'counter:confirm.issue').click();
    expect(blankWords(await savePdf(app, scratch))).toEqual([]);

    const [{ id }] = (await app.call('counter.quotes', { language: 'ko' })).rows;
    expect(await app.call('counter.quote', { id })).toMatchObject({
      verdict: 'likely',
      figures: { firstBill: 0, loanMonths: 0 },
      confirmations: [{ language: 'ne', by: 'customer' }],
    });
  });

  await test.step('a student who leaves in 10 months is warned, and has a quote in under 15 keys', async () => {
    await app.setLanguage('ru');
    let keys = 1;
    const press = async (...sequence) => {
      for (const key of sequence) await page.keyboard.press(key);
      keys += sequence.length;
    };

    await newVisit(app);
    await press('2');
    await onStep(app, 'situation');
    await tap(customer, 'en', 'form.id', 'residence-card');
    await tap(customer, 'en', 'form.visa', 'D-2');
    await tap(customer, 'en', 'form.departure', 'months_other', { count: 10 });
    await tap(customer, 'en', 'form.payment', 'yes');
    await tap(customer, 'en', 'form.adult', 'yes');
    await tap(customer, 'en', 'form.wants', 'phone');
    await expect(customer.getByRole('heading')).toHaveText(textOf('en', 'phrasebook:form.budget'));
    await press('Alt+4');
    await expect(page.getByRole('button', { name: /12 мес.*дешевле.*Включая расторжение/ }).first()).toBeVisible();
    await expectPresentable(page);

    await press('Enter');
    await expect(option(app, 1)).toContainText(app.t('quote:overruns.both-after-departure'));
    await expect(customer.getByText(textOf('en', 'quote:overruns.both-after-departure'))).toHaveCount(2);
    const leaving = await amount(customer, 'leaving').first().textContent();
    await expectUnclipped(page);

    await press('Enter');
    await expectPresentable(page);
    await expectUnclipped(customer);
    await press('1', '1', '1');
    await expect(customer.getByRole('heading')).toContainText(leaving);
    await press('1', 'Enter');
    await button(app, 'pdf:savePdf').waitFor();
    // One more, Ctrl+P, prints it.
    expect(keys + 1).toBeLessThan(15);
    expect(pdfText(await savePdf(app, scratch))).toContain(leaving);

    const [{ id: quoteId }] = (await app.call('counter.quotes', { language: 'ru' })).rows;
    await button(app, 'counter:contact.add').click();
    await page.getByLabel(app.t('counter:contact.name')).fill('Test Student');
    await expect(button(app, 'save').last()).toBeDisabled();
    await tap(customer, 'en', 'ask.activation.contact', 'yes');
    await button(app, 'save').last().click();
    await button(app, 'reservations:reserve').click();
    await page.getByRole('dialog').locator('[type=submit]').click();
    await expect.poll(() => app.call('reservations.ofQuote', { id: quoteId })).toHaveLength(1);
    await expect(page.getByRole('dialog').locator('[type=submit]')).toBeHidden();
    await page.keyboard.press('Escape');

    await button(app, 'counter:sale.record').click();
    await expect(page.getByText('Test Student')).toBeVisible();
    // At 150% zoom, under the notice of the sale.
    await page.setViewportSize({ width: 911, height: 512 });
    await expect(button(app, 'counter:quotes.sheet')).toBeInViewport();
    const [notice, finish] = [
      await page
        .getByRole('status')
        .filter({ hasText: app.t('counter:sale.recorded') })
        .boundingBox(),
      await button(app, 'counter:visit.finish').boundingBox(),
    ];
    expect(notice.x + notice.width).toBeLessThan(finish.x);
    await expectPresentable(page);
    await expectUnclipped(customer);
    await page.setViewportSize({ width: 1366, height: 768 });

    await button(app, 'counter:sale.leavingSheet').click();
    expect(pdfText(await savePdf(app, scratch))).toMatch(/If you leave.*Rest of the phone loan/);
  });

  await test.step('a due follow-up gives a message in the customer’s language, and its quote a picture', async () => {
    const [due] = await app.call('counter.followUps');
    await app.goTo('follow-ups');
    const row = page.getByRole('row', { name: due.number }).first();
    await row.getByRole('button', { name: app.t('counter:followUps.copy') }).click();
    const wording = textOf(due.language, `quote:dates.${due.reason}`, { name: '' }).split(' ').at(-1);
    await expect.poll(() => app.electron.evaluate(({ clipboard }) => clipboard.readText())).toContain(wording);

    await row.getByText(due.number).click();
    await button(app, 'counter:quotes.sheet').click();
    const picture = join(scratch, 'quote.png');
    await app.answerDialogs(picture);
    await button(app, 'pdf:otherWays').click();
    await page.getByRole('menuitem', { name: app.t('pdf:saveImage') }).click();
    await expect(page.getByText('quote.png')).toBeVisible();
    expect(readFileSync(picture).toString('latin1', 1, 4)).toBe('PNG');
    await page.keyboard.press('Escape');

    await button(app, 'counter:visit.copy').click();
    await onStep(app, 'situation');
    await page.getByLabel(app.t('counter:visit.note')).fill('red jacket');
    await button(app, 'counter:visit.park').click();
    await page.getByRole('searchbox').fill('jacket');
    await expect(page.getByRole('row', { name: app.t('counter:visits.parked') })).toHaveText([/red jacket/]);
  });
});

test('a visit survives a crash, with the syllable that was being composed kept once', async ({ launch }) => {
  const app = await launch({ desk: 'empty', language: 'ko' });
  const { page } = app;
  await newVisit(app);
  await page.getByLabel(app.t('counter:visit.note')).focus();
  const input = await page.context().newCDPSession(page);
  await input.send('Input.imeSetComposition', { text: '한', selectionStart: 1, selectionEnd: 1 });
  await input.send('Input.dispatchKeyEvent', {
    type: 'rawKeyDown',
    key: 'Enter',
    modifiers: 2,
    windowsVirtualKeyCode: 229,
  });
  await input.send('Input.insertText', { text: '한' });
  await onStep(app, 'language');

  await page.getByRole('button', { name: 'Русский' }).click();
  await page.getByRole('button', { name: '여권만' }).click();
  await expect
    .poll(() => app.call('counter.visits', { query: '', language: 'ko' }))
    .toMatchObject([{ step: 'situation' }]);
  const [{ id }] = await app.call('counter.visits', { query: '', language: 'ko' });
  await expect.poll(async () => (await app.call('counter.visit', { id })).situation).toEqual({ id: 'passport' });
  const closed = app.electron.waitForEvent('close');
  app.electron.process().kill('SIGKILL');
  await closed;

  const again = await launch({ folder: app.folder, language: 'ko' });
  await again.goTo('counter');
  await again.page.getByRole('row', { name: 'Русский 한' }).click();
  await expect(again.page.getByRole('button', { name: '신분증 여권만' })).toBeVisible();
  await expect(again.page.getByLabel(app.t('counter:visit.note'))).toHaveValue('한');
});

test('what a manager changes reaches the next customer', async ({ launch }) => {
  const app = await launch({ desk: 'empty' });
  const { page } = app;
  const form = page.getByRole('dialog');
  const field = (name) => form.getByLabel(app.t(name), { exact: true }).first();
  async function save() {
    await button(app, 'save').click();
    await expect(form).toBeHidden();
  }

  await test.step('terms for an MVNO bring no plan discount that was not typed', async () => {
    await app.goTo('counter-settings', { tab: 'terms' });
    await button(app, 'add').click();
    await field('counter:terms.carrier').fill('Small Mobile');
    await button(app, 'counter:terms.addStep').click();
    await field('counter:terms.untilMonth').fill('');
    await expect(button(app, 'save')).toBeDisabled();
    await field('counter:terms.untilMonth').fill('9');
    await save();
    expect((await app.call('counter.policy')).terms).toMatchObject([
      { carrier: 'Small Mobile', terms: { planDiscountPercent: 0, clawbackSteps: [{ untilMonth: 9, percent: 100 }] } },
    ]);
  });

  await test.step('a reworded phrase marks the languages left behind, and outlasts Escape', async () => {
    await app.goTo('counter-settings', { tab: 'phrases' });
    await page.getByRole('button', { name: app.t('phrasebook:say.welcome.sit') }).click();
    await form.getByLabel('English').fill('Please take a ticket.');
    await page.keyboard.press('Escape');
    await expect(form.getByLabel('한국어')).toHaveAccessibleDescription(app.t('counter:settings.earlierWording'));
    await form.getByLabel('한국어').fill('번호표를 뽑아 주세요.');
    await expect(form.getByLabel('한국어')).toHaveAccessibleDescription('');
    await save();
    await expect(page.getByRole('button', { name: 'Please take a ticket.' })).toBeVisible();
  });

  await test.step('a rule that a manager changes gives the next customer its answer', async () => {
    await app.goTo('counter-settings', { tab: 'rules' });
    await page.getByRole('row', { name: app.t('quote:rules.prepaid-with-passport') }).click();
    await page.getByLabel(app.t('counter:rules.verdict')).selectOption('ask');
    await page.getByLabel('English', { exact: true }).fill('Call the prepaid desk first.');
    await button(app, 'counter:rules.checkedToday').click();
    await expectAccessible(page);
    await save();

    await newVisit(app);
    for (const key of ['2', '2', 'Enter']) await page.keyboard.press(key);
    const finding = page.locator('section', { hasText: 'Call the prepaid desk first.' });
    await expect(finding).toContainText(app.t('quote:verdicts.ask'));
    await expect(finding).not.toContainText(app.t('counter:eligibility.neverChecked'));
  });

  await test.step('a starting day on which carriers are closed is warned of', async () => {
    const id = new URLSearchParams(page.url().split('?')[1]).get('visit');
    const warning = page.getByText(app.t('quote:rules.closed-on-sunday'));
    for (const [activation, count] of [
      ['2099-01-04', 1],
      ['2099-01-05', 0],
    ]) {
      await app.call('counter.saveVisit', {
        ...(await app.call('counter.visit', { id })),
        activation,
        changed: ['activation'],
      });
      await expect(warning).toHaveCount(count);
    }
  });
});
