import { expect, test } from 'vitest';
import { quoteTerms } from '#core/counter/breakdown.ts';
import { survey } from '#core/counter/eligibility/assess.ts';
import { startingRules } from '#core/counter/eligibility/starting-rules.ts';
import { price, propose } from '#core/counter/proposal.ts';
import { Bilingual } from '#core/counter/sheets/bilingual.ts';
import { bringSheet } from '#core/counter/sheets/bring-sheet.ts';
import { leavingSheet } from '#core/counter/sheets/leaving-sheet.ts';
import { quoteSheet } from '#core/counter/sheets/quote-sheet.ts';
import { Languages } from '#core/language/languages.ts';
import { renderPdf } from '#core/pdf/render.ts';
import { aFullQuote, anOffer, prepaidSim, today } from '#test/support/counter.ts';
import { blankWords, pdfPages, pdfText } from '#test/support/pdf.ts';

const languages = new Languages();
const pageIn = (code: string) => new Bilingual(languages, code);

test('every term on a quote has a plain explanation', () => {
  const t = languages.t('en', 'quote');
  expect(quoteTerms.filter((term) => !t(`explain.${term}`, { defaultValue: '' }))).toEqual([]);
});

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

test('a customer with no date to leave is told what leaving would cost, and when their discount ends', async () => {
  const proposal = propose(anOffer(), { benefit: 'plan-discount', contractMonths: 12 });
  const quote = { ...aFullQuote('en'), ...price(proposal, { situation: {}, activation: today, terms: [] }) };
  const text = pdfText(await renderPdf(quoteSheet(quote, pageIn('en'))));
  expect(text).toContain('After 12 months the discount ends, and each bill is ₩13,750 higher');
  expect(text).toMatch(
    new RegExp(`after month 6 [^₩]*${languages.formats('en').won(quote.figures.schedule[5]!.leaving)}`),
  );
});

test('a SIM with no contract is shown no penalty for leaving, and no word of a phone loan', async () => {
  const proposal = propose({ ...prepaidSim, billing: 'postpaid' }, { benefit: 'none', contractMonths: 0 });
  const quote = { ...aFullQuote('en'), ...price(proposal, { situation: {}, activation: today, terms: [] }) };
  const t = languages.t('en', 'quote');
  const printed = pdfText(await renderPdf(quoteSheet(quote, pageIn('en'))));
  expect(printed).toContain(t('chart.bill'));
  expect(printed).not.toContain(t('terms.leaving'));

  const sheet = leavingSheet(quote, { activation: today, departure: '2027-06-20' }, pageIn('en'));
  const leaving = pdfText(await renderPdf(sheet));
  expect(leaving).toContain('₩26,400');
  expect(leaving).toContain(t('explain.lastBill'));
  expect(leaving).not.toContain(t('explain.unpaidPrincipal'));
});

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
