import { expect, test } from 'vitest';
import { survey } from '#core/counter/eligibility/assess.ts';
import { startingRules } from '#core/counter/eligibility/starting-rules.ts';
import { Bilingual } from '#core/counter/sheets/bilingual.ts';
import { bringSheet } from '#core/counter/sheets/bring-sheet.ts';
import { leavingSheet } from '#core/counter/sheets/leaving-sheet.ts';
import { quoteSheet } from '#core/counter/sheets/quote-sheet.ts';
import { Languages } from '#core/language/languages.ts';
import { renderPdf } from '#core/pdf/render.ts';
import { aFullQuote, today } from '#test/support/counter.ts';
import { blankWords, pdfPages, pdfText } from '#test/support/pdf.ts';

const languages = new Languages();
const pageIn = (code: string) => new Bilingual(languages, code);

test.each(languages.list().map(({ code }) => code))(
  'a full quote in %s is one page, drawn, with its amounts and Korean',
  async (code) => {
    const quote = aFullQuote(code);
    const pdf = await renderPdf(quoteSheet(quote, pageIn(code)));
    const [page, ...more] = pdfPages(pdf);
    const { firstBill, monthlyTotal, principal, instalmentFee, total, exit } = quote.figures;

    expect(more).toEqual([]);
    for (const amount of [firstBill, monthlyTotal, principal, instalmentFee, total, exit!.total]) {
      expect(page?.replaceAll(/\s/g, '')).toContain(languages.formats(code).won(amount).replaceAll(/\s/g, ''));
    }
    expect(page).toContain('계약서가 아닙니다');
    expect(blankWords(pdf)).toEqual([]);
  },
);

test('the leaving sheet prices another day under the quote’s own terms', async () => {
  const sheet = leavingSheet(aFullQuote('en'), { activation: today, departure: '2027-05-15' }, pageIn('en'));
  expect(pdfText(await renderPdf(sheet))).toMatch(/Discounts to repay.*₩350,000.*Other amounts owed.*₩20,000/);
});

test('the list of what to bring gives reason, fallback and papers in both languages', async () => {
  const findings = survey(startingRules, { id: 'passport' }, [], 24, today);
  const text = pdfText(await renderPdf(bringSheet(findings, { name: '', contact: '' }, today, pageIn('en'))));
  for (const words of ['needs a residence card', 'start with prepaid', 'Korean bank account', '외국인등록증'])
    expect(text).toContain(words);
});
