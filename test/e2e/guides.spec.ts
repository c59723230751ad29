import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, expectAccessible, expectNothingClipped, test } from '../support/app.ts';
import { BANK, DOT, fileOf } from '../support/guides.ts';
import { runSql, startPostgres } from '../support/local-servers.ts';

async function expectPolished(app, page = app.page) {
  await app.settled();
  await expectAccessible(page);
  await expectNothingClipped(page);
}

const button = (app, name) => app.page.getByRole('button', { name: app.t(name), exact: true });
const textBox = (app, name) => app.page.getByRole('textbox', { name: app.t(name), exact: true });
const draftOf = async (app, slug, language) => (await app.call('guides.open', { slug, language })).text;

async function publish(app) {
  await button(app, 'guides:editor.publish').click();
  await expect(app.page.getByText(app.t('guides:editor.isPublished'), { exact: true })).toBeVisible();
}

/** An input method: `compose` shows a syllable in the making, and `commit` ends it. */
async function inputMethod(page) {
  const session = await page.context().newCDPSession(page);
  return {
    async compose(...steps) {
      for (const text of steps) {
        await session.send('Input.imeSetComposition', { text, selectionStart: text.length, selectionEnd: text.length });
      }
    },
    press: (key) => session.send('Input.dispatchKeyEvent', { type: 'rawKeyDown', key, windowsVirtualKeyCode: 229 }),
    commit: (text) => session.send('Input.insertText', { text }),
  };
}

let cluster;
test.beforeAll(async () => (cluster = await startPostgres()));
test.afterAll(() => cluster.stop());

test('a guide is written in Korean, translated, goes outdated, and is found from a second desk', async ({ launch }) => {
  await runSql(cluster.urlOf(), 'CREATE DATABASE shop');
  const postgres = cluster.urlOf('shop');
  const [editor, counter] = [await launch({ desk: 'empty' }), await launch({ desk: 'empty' })];
  await editor.call('sync.setUpServer', { postgres });
  for (const [app, area] of [
    [editor, 'guides'],
    [counter, 'counter'],
  ]) {
    const { code } = await editor.call('sync.addDesk', { postgres, name: area, areas: [area] });
    await app.call('sync.join', { invitation: code });
  }
  const { page } = editor;
  const text = textBox(editor, 'guides:editor.text');
  const tab = (name) => page.getByRole('tab', { name });
  async function turnTo(name, code) {
    await tab(name).click();
    await expect(text).toHaveAttribute('lang', code);
  }

  await editor.goTo('guides');
  await button(editor, 'guides:new.title').click();
  await page.getByLabel(editor.t('guides:editor.heading')).fill('통장 만들기');
  await page.getByRole('combobox', { name: editor.t('guides:new.language') }).click();
  await page.getByRole('option', { name: '한국어' }).click();
  await button(editor, 'guides:new.start').click();
  await text.click();
  await page.keyboard.type('여권을 가져가세요.\n- 은행은 4시에 닫습니다');
  await publish(editor);

  await turnTo('English', 'en');
  await textBox(editor, 'guides:editor.heading').fill('Opening a bank ');
  await expect(page.getByText(editor.t('guides:editor.draftSaved'))).toBeVisible();
  await page.keyboard.type('account\n');
  await page.keyboard.type('Bring your passport.\n- Banks close at 4');
  await publish(editor);
  await expect(tab('English')).toHaveAccessibleName(/Current/);

  await turnTo('한국어', 'ko');
  await text.getByRole('listitem').click();
  await page.keyboard.type('. 주말에는 쉽니다');
  await publish(editor);
  await expect(tab('English')).toHaveAccessibleName(/Outdated/);
  await turnTo('English', 'en');
  await expect(page.locator('[data-changed]')).toHaveText(['은행은 4시에 닫습니다. 주말에는 쉽니다']);
  await page.getByLabel(editor.t('guides:editor.compare')).check();
  await expect(page.locator('ins')).toContainText('주말에는');
  await expectPolished(editor);

  await counter.goTo('guides');
  await counter.page.getByRole('searchbox').fill('banking');
  await counter.page.getByRole('link', { name: 'Opening a bank account' }).click();
  const article = counter.page.getByRole('article');
  await expect(article.getByRole('listitem')).toHaveText('Banks close at 4');
  await expect(article).toContainText(counter.t('guides:outdatedNotice'));
  await expect(button(counter, 'edit')).toBeHidden();

  await button(editor, 'guides:editor.confirm').click();
  await expect(article).not.toContainText(counter.t('guides:outdatedNotice'));
});

test('staff find a guide, read it in their language and show it to the customer in theirs', async ({ launch }) => {
  const app = await launch({ language: 'ru' });
  const { page } = app;
  await app.goTo('guides');
  const search = page.getByRole('searchbox');
  const cards = page.getByRole('navigation', { name: app.t('guides:library.title') }).getByRole('link');

  await test.step('results hold steady while ㅌ, 태, 택 is composed', async () => {
    const ime = await inputMethod(page);
    await search.focus();
    for (const step of ['ㅌ', '태', '택']) {
      await ime.compose(step);
      await expect(cards.filter({ hasText: '택배 보내기' })).toBeVisible();
    }
    await ime.press('Enter');
    await ime.commit('택');
    await expect(page.getByRole('article')).toBeHidden();
    await search.press('Enter');
    await expect(page.getByRole('article')).toContainText(app.t('guides:fellBack', { language: '한국어' }));
  });

  await test.step('Ctrl+K opens at once the first time, so that no key goes to the screen beneath', async () => {
    await page.keyboard.press('Control+k');
    expect(await page.getByRole('dialog').count()).toBe(1);
    await page.getByRole('dialog').locator('input').press('Escape');
  });

  await search.fill('продлить визу');
  await expect(
    cards
      .first()
      .locator('mark', { hasText: /виз|продл/i })
      .first(),
  ).toBeVisible();
  await search.press('ArrowDown');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('article')).toContainText(app.t('guides:outdatedNotice'));
  await expectPolished(app);

  await search.fill('insurence');
  await expect(page.getByRole('separator', { name: app.t('search:onlySimilar') })).toBeVisible();
  await search.fill('');
  await app.goTo('guides', { slug: 'phone-plans' });
  await page.getByRole('button', { name: app.t('guides:library.like') }).click();
  await expect(page.getByRole('button', { name: `${app.t('guides:library.like')} 1`, pressed: true })).toBeVisible();

  const customer = await app.customer();
  await customer.getByRole('button', { name: 'Tiếng Việt' }).click();
  await button(app, 'guides:library.show').click();
  await expect(customer.getByRole('cell', { name: 'Trợ giá máy' })).toBeVisible();
  await expect(page.getByRole('cell', { name: 'Субсидия на телефон' })).toBeVisible();
  await expectPolished(app, customer);
  await button(app, 'guides:library.turnDown').click();
  await expect(customer.getByRole('heading', { level: 1 })).not.toBeInViewport({ ratio: 1 });

  await button(app, 'print').click();
  await expect(page.getByRole('dialog').locator('[aria-description]').first()).toHaveAttribute(
    'aria-description',
    /Trợ giá máy.*Субсидия/s,
  );
});

const wordItem = (level, marker, words) =>
  `<p class=MsoListParagraph style='mso-list:l0 level${level} lfo1'><![if !supportLists]><span style='mso-list:Ignore'>${marker}<span>&nbsp;</span></span><![endif]>${words}<o:p></o:p></p>`;

const FROM_WORD = `<html xmlns:o="urn:schemas-microsoft-com:office:office"><style>p.MsoNormal{margin:0}</style><body>
  <h2>What to bring<o:p></o:p></h2><p class=MsoNormal><o:p>&nbsp;</o:p></p>
  ${wordItem(1, '1.', '<b>Passport</b>')}${wordItem(2, 'o', 'A copy')}${wordItem(1, '2.', '<a href="https://example.org">Form</a>')}
  <table><tr><td>Visa</td><td>Fee</td></tr><tr><td>D-2</td><td rowspan=2><ul><li>60,000</li></ul></td></tr><tr><td>D-4</td></tr></table>
  <p><a href="javascript:alert(1)">Click</a><script>alert(1)</script></p>
  <img alt="Stamp" src="data:image/png;base64,${DOT.toString('base64')}">`;

test('the editor takes typing, pasting and the toolbar', async ({ launch }) => {
  const app = await launch({ desk: 'empty' });
  const { page } = app;
  const text = textBox(app, 'guides:editor.text');

  await test.step('links, tables and pictures go in from the toolbar, and discarding or deleting can be undone', async () => {
    await app.call('guides.import', { file: fileOf('bank.jsonl', JSON.stringify(BANK)) });
    await app.goTo('guide-work', { slug: 'bank', language: 'en' });
    const choose = async (menu, item) => {
      await button(app, menu).click();
      await page.getByRole('menuitem', { name: app.t(item) }).click();
    };

    await text.getByText('There is no fee.').click();
    await expect(button(app, 'guides:editor.publish')).toBeDisabled();
    await button(app, 'guides:tools.link').click();
    await textBox(app, 'guides:tools.address').fill('1345');
    await page.keyboard.press('Enter');
    await expect(text.getByRole('link', { name: '1345' })).toHaveAttribute('href', 'tel:1345');
    await choose('guides:tools.table', 'guides:tools.insertTable');
    await expect(text).toBeFocused();
    await page.keyboard.type('Fee');
    await expect(text.getByRole('columnheader', { name: 'Fee' })).toBeVisible();
    const chooser = page.waitForEvent('filechooser');
    await button(app, 'guides:tools.picture').click();
    await (await chooser).setFiles({ name: 'form.png', mimeType: 'image/png', buffer: DOT });
    await page.getByLabel(app.t('guides:editor.describePicture')).pressSequentially('The form');
    await expect(text.getByRole('img', { name: 'The form' })).toBeVisible();

    await choose('more', 'guides:editor.discard');
    await expect(text.getByRole('table')).toBeHidden();
    await button(app, 'undo').click();
    await expect(text.getByRole('img', { name: 'The form' })).toBeVisible();

    await choose('more', 'guides:editor.remove');
    await expect(page.getByText(app.t('guides:library.empty'))).toBeVisible();
    await button(app, 'undo').last().click();
    await expect(page.getByRole('gridcell', { name: BANK.title.en })).toBeVisible();
  });

  await test.step('typing Korean, Chinese and Vietnamese behaves, whatever arrives meanwhile', async () => {
    await app.call('guides.create', { slug: 'hello', language: 'ko', title: '인사' });
    await app.goTo('guide-work', { slug: 'hello' });
    const ime = await inputMethod(page);
    const saved = () => expect(page.getByText(app.t('guides:editor.draftSaved'))).toBeVisible();

    await test.step('Enter and an arrow while 한 is being composed leave the syllable, once', async () => {
      for (const field of [textBox(app, 'guides:editor.heading'), text]) {
        await field.click();
        await ime.compose('ㅎ', '하', '한');
        for (const key of ['Enter', 'ArrowLeft']) await ime.press(key);
        await ime.commit('한');
        await expect(field).toBeFocused();
      }
      await expect(text.locator('p')).toHaveText(['한']);
      await saved();
    });

    await test.step('a change from another desk during composition leaves the typed text', async () => {
      await ime.compose('ㄱ', '구');
      await saved();
      await app.call('guides.saveDraft', { slug: 'hello', language: 'ko', title: '다른 창구', blocks: [] });
      await app.call('guides.setDetails', { slug: 'hello', category: 'visa' });
      await app.settled();
      await ime.compose('국');
      await ime.commit('국');
      await ime.compose('zhong', 'zhong wen');
      await ime.commit('中文');
      await ime.compose('Vie', 'Viê', 'Việt');
      await ime.commit('Việt');
      await expect(text.locator('p')).toHaveText(['한국中文Việt']);
      await saved();
      expect(await draftOf(app, 'hello', 'ko')).toMatchObject({ blocks: [{ content: [{ text: '한국中文Việt' }] }] });
    });
  });

  await test.step('pasting from Word keeps the structure and nothing else', async () => {
    await app.call('guides.create', { slug: 'pasted', language: 'en', title: 'Extending a visa' });
    await app.goTo('guide-work', { slug: 'pasted' });
    await text.click();
    await text.evaluate((editor, html) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData('text/html', html);
      editor.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true, cancelable: true }));
    }, FROM_WORD);
    await expect(text.getByRole('img', { name: 'Stamp' })).toBeVisible();

    await text.getByText('Click').click();
    await button(app, 'guides:tools.callout').click();
    await page.getByRole('menuitem', { name: app.t('guides:tools.warning') }).click();
    await publish(app);
    const { body } = await app.call('guides.show', { slug: 'pasted', language: 'en' });
    expect(body.replace(/[0-9a-f]{64}/, 'HASH')).toBe(
      [
        '## What to bring',
        '1. **Passport**\n\n   - A copy\n2. [Form](https://example.org)',
        '| Visa | Fee |\n| --- | --- |\n| D-2 | 60,000 |\n| D-4 | 60,000 |',
        '> [!WARNING]\n> \n> Click',
        '![Stamp](attachment:HASH)',
      ].join('\n\n'),
    );
    await expectPolished(app);
  });
});

test('an editor sends work to a translator, takes it in, and goes back to an earlier text', async ({
  launch,
  scratch,
}) => {
  const app = await launch({ desk: 'empty' });
  await app.setLanguage('uz');
  const { page } = app;
  const [lines, xliff] = ['bank.jsonl', 'bank.xliff'].map((name) => join(scratch, name));
  async function choose(path, ...clicks) {
    const chooser = page.waitForEvent('filechooser');
    for (const target of [button(app, 'guides:files.title'), ...clicks]) await target.click();
    await (await chooser).setFiles(path);
  }
  const item = (name) => page.getByRole('menuitem', { name: app.t(name) });

  await app.goTo('glossary');
  await page.getByRole('searchbox').fill('외국인등록증');
  await page.keyboard.press('Enter');
  await page.getByRole('textbox', { name: '외국인등록증: Tiếng Việt' }).fill('thẻ cư trú');
  await expectNothingClipped(page);

  await app.goTo('guide-work');
  writeFileSync(lines, JSON.stringify(BANK));
  await choose(lines, item('guides:files.import'));
  await expect(page.getByRole('gridcell', { name: BANK.title.ko })).toBeVisible();

  await app.goTo('guide-work', { dialog: 'handOut', language: 'vi' });
  await app.answerDialogs(xliff);
  await page.getByLabel(app.t('guides:handOut.xliff')).check();
  await button(app, 'save').click();
  await expect(page.getByRole('dialog')).toBeHidden();
  writeFileSync(
    xliff,
    readFileSync(xliff, 'utf8').replaceAll('</target>', (end, at) => `Bản dịch ${at}${end}`),
  );
  await choose(xliff, item('guides:takeIn.title'), button(app, 'sheets:choose'));
  await expect(page.getByRole('dialog')).toContainText(`${app.t('guides:glossary.warning')} 외국인등록증`);
  await expectPolished(app);
  await button(app, 'sheets:apply').click();

  await page
    .getByRole('grid')
    .getByRole('button', { name: app.t('guides:states.draft') })
    .click();
  await expect(page.getByText(app.t('guides:glossary.warning'), { exact: true })).toBeVisible();
  await publish(app);
  const text = textBox(app, 'guides:editor.text');
  await text.locator('p').first().click();
  await page.keyboard.type(' thẻ cư trú');
  await expect(page.getByText(app.t('guides:glossary.warning'), { exact: true })).toBeHidden();
  await publish(app);

  await button(app, 'guides:history.title').click();
  await expect(page.getByRole('dialog').locator('ins')).toHaveText('thẻ cư trú');
  await expectPolished(app);
  await page.getByRole('dialog').getByRole('button', { pressed: false }).filter({ hasText: /\d/ }).click();
  await button(app, 'guides:history.restore').click();
  await expect(text.locator('p').first()).toHaveText(/^Bản dịch \d+$/);
});
