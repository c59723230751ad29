import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { DAY } from '#core/calendar.ts';
import { conditionsOf } from '#core/counter/conditions.ts';
import { startingRules } from '#core/counter/eligibility/starting-rules.ts';
import { followUpKind } from '#core/counter/kinds.ts';
import { price, propose } from '#core/counter/proposal.ts';
import { closeForgottenVisits } from '#core/counter/visits.ts';
import { customerView } from '#core/customer-view.ts';
import { changgu, testDesk, testFolder } from '#test/support/core.ts';
import { anOffer, today } from '#test/support/counter.ts';
import { blankWords, pdfText } from '#test/support/pdf.ts';
import { joinedDesk, testServer } from '#test/support/servers.ts';

const consent = { wording: 'Tôi đồng ý', language: 'vi', at: 1, takenBy: 'guest' };
const now = `${today}T03:00:00Z`;

/** A visit in which the customer has confirmed everything. */
async function confirmedVisit(desk, offer = anOffer()) {
  const proposal = propose(offer, { benefit: 'device-subsidy', contractMonths: 24 });
  const situation = { id: 'residence-card', departure: '2028-01-15' } as const;
  const conditions = conditionsOf(
    price(proposal, { situation, activation: today, terms: [] }),
    desk.host.languages.t('vi', 'quote'),
  );
  const confirmations = conditions.map((condition) => ({ ...condition, language: 'vi', by: 'customer', at: 1 }));
  const visit = {
    ...(await desk.call('counter.openVisit')),
    language: 'vi',
    situation,
    proposals: [proposal],
    confirmations,
  };
  await desk.call('counter.saveVisit', visit);
  return visit;
}

const issued = async (desk, offer?) => desk.call('counter.issue', await confirmedVisit(desk, offer));

describe('a quote', () => {
  test('reprints the same bytes after terms and shop have changed', async () => {
    const desk = await testDesk({ now });
    const quote = await issued(desk);
    const first = await desk.call('counter.quoteSheet', quote);
    await desk.call('counter.saveTerms', { carrier: 'KT', from: '2027-01-01', terms: { instalmentRatePercent: 9 } });
    await desk.call('counter.saveShop', { name: 'Renamed' });
    desk.clock.now += 90 * DAY;
    expect(Buffer.compare((await desk.call('counter.quoteSheet', quote)).bytes, first.bytes)).toBe(0);
  });

  test('follows terms that were corrected under another spelling of the carrier', async () => {
    const desk = await testDesk({ now });
    await desk.call('counter.saveTerms', { carrier: 'KT', from: today, terms: { planDiscountPercent: 20 } });
    await desk.call('counter.saveTerms', { carrier: 'kt', from: today, terms: { planDiscountPercent: 30 } });
    expect((await desk.call('counter.policy')).terms).toMatchObject([{ carrier: 'KT' }]);
    expect((await issued(desk)).terms.planDiscountPercent).toBe(30);
  });

  test('keeps its customer’s contact for 30 days after it expires, however long it is valid', async () => {
    const desk = await testDesk({ now });
    await desk.call('counter.saveShop', { validDays: 60 });
    const { visitId } = await issued(desk);
    await desk.call('counter.saveContact', { visitId, name: 'Lan', reach: '', consent });
    for (const [days, erased] of [
      [90, 0],
      [1, 1],
    ]) {
      desk.clock.now += days * DAY;
      expect(await desk.call('accounts.applyRetention')).toEqual({ erased });
    }
  });

  test('keeps what the customer confirmed, in their language', async () => {
    const { confirmations } = await issued(await testDesk({ now }));
    expect(confirmations.map(({ id, language }) => `${id} ${language}`)).toEqual([
      'amounts vi',
      'loan vi',
      'contract vi',
      'leaving vi',
    ]);
    expect(confirmations[1].text).toContain('805.000');
  });

  test('is not issued once an amount has changed since the customer confirmed', async () => {
    const desk = await testDesk({ now });
    const visit = await confirmedVisit(desk);
    await desk.call('counter.saveVisit', { ...visit, proposals: [{ ...visit.proposals[0], upfront: 1000 }] });
    await expect(desk.call('counter.issue', visit)).rejects.toThrow('counter.notConfirmed');
  });

  test('is not issued on an amount that the sheet left blank', async () => {
    await expect(issued(await testDesk({ now }), anOffer({ shopSubsidy: null }))).rejects.toThrow(
      'counter.blankAmount',
    );
  });

  test('is not frozen with a promise that no font can print', async () => {
    const desk = await testDesk({ now });
    const visit = await confirmedVisit(desk);
    await desk.call('counter.saveVisit', { ...visit, promises: { usual: [], other: '선물 🎁' } });
    await expect(desk.call('counter.issue', visit)).rejects.toThrow('pdf.noGlyph');
    expect((await desk.call('counter.quotes', { language: 'ko' })).rows).toEqual([]);
  });

  test('reprints the same at another desk, which also gets the rules, terms and follow-ups', async () => {
    const server = await testServer();
    const [a, b] = [await joinedDesk(server, ['counter'], { now }), await joinedDesk(server, ['counter'], { now })];
    const quote = await issued(a);
    await a.call('counter.setSold', { id: quote.id, activation: today });
    await a.call('counter.saveContact', { visitId: quote.visitId, name: 'Hoa', reach: '', consent });
    await a.call('counter.saveTerms', { carrier: null, from: '2028-01-01', terms: { planLockDays: 90 } });
    await a.call('counter.saveRule', { ...startingRules[0], checkedOn: today });
    await a.call('counter.savePhrase', { code: 'ours', topic: 'welcome', asks: false, texts: { en: 'Tea?' } });
    await a.sync();
    await b.sync();

    expect(await a.call('sync.status')).toMatchObject({ pending: 0, refused: 0 });
    for (const name of ['counter.policy', 'counter.phrases']) expect(await b.call(name)).toEqual(await a.call(name));
    expect(b.store.all(followUpKind)).toHaveLength(2);
    const [here, there] = [await a.call('counter.quoteSheet', quote), await b.call('counter.quoteSheet', quote)];
    expect(Buffer.compare(here.bytes, there.bytes)).toBe(0);
    expect((await b.call('counter.issue', { id: quote.visitId })).id).toBe(quote.id);
  });

  test('outlives the erasure of its customer, and so does the count of visits', async () => {
    const desk = await testDesk({ now });
    const quote = await issued(desk);
    const id = await desk.call('counter.saveContact', { visitId: quote.visitId, name: 'Hoa', reach: '', consent });
    await desk.call('accounts.erase', { kind: 'contact', id });
    expect((await desk.call('counter.quotes', { language: 'ko' })).rows).toMatchObject([
      { id: quote.id, customer: '' },
    ]);
    expect(await desk.call('counter.visitsByLanguage', { from: today, until: today })).toMatchObject([{ quoted: 1 }]);
  });

  test('reaches the customer’s window with nothing of the dealer or a rebate', async () => {
    const quote = await issued(await testDesk({ now }));
    const leaky = { ...quote, rebate: 987_654, offer: { ...anOffer({ source: 'Secret dealer' }), rebate: 987_654 } };
    const sent = JSON.stringify(customerView.parse({ type: 'offers', offers: [leaky] }));
    expect(sent).toContain('1155000');
    expect(sent).not.toMatch(/987654|Secret/);
  });

  test('is issued once on a double click', async () => {
    const desk = await testDesk({ now });
    const visit = await confirmedVisit(desk);
    const [one, other] = await Promise.all([desk.call('counter.issue', visit), desk.call('counter.issue', visit)]);
    expect(other.id).toBe(one.id);
  });

  test('tells a negative shop subsidy as a surcharge to pay today', async () => {
    const { figures } = await issued(await testDesk({ now }), anOffer({ shopSubsidy: -125_000 }));
    expect(figures).toMatchObject({ today: 125_000, principal: 905_000 });
  });

  test('is found by number, code, device and customer', async () => {
    const desk = await testDesk({ now });
    const quote = await issued(desk);
    await issued(desk, anOffer({ model: 'iPhone 16' }));
    await desk.call('counter.saveContact', {
      visitId: quote.visitId,
      name: 'Nguyễn Thị Hoa',
      reach: '010-5550-1234',
      consent,
    });
    for (const query of [
      quote.number,
      quote.number.slice(7).toLowerCase(),
      quote.number.slice(7, -1),
      '갤럭시',
      'nguyen',
    ]) {
      const { rows } = await desk.call('counter.quotes', { query, language: 'ko' });
      expect(
        rows.map(({ id }) => id),
        query,
      ).toEqual([quote.id]);
    }
    expect(desk.store.db.serialize().includes('Nguyễn')).toBe(false);
  });

  test('lists page by page through an index', async () => {
    const desk = await testDesk({ now });
    for (let count = 0; count < 52; count++) await issued(desk);
    const first = await desk.call('counter.quotes', { language: 'ko' });
    const second = await desk.call('counter.quotes', { language: 'ko', after: first.rows.at(-1) });
    expect(new Set([...first.rows, ...second.rows].map(({ id }) => id)).size).toBe(52);
    const plan =
      "EXPLAIN QUERY PLAN SELECT data FROM quote WHERE (issued_at, id) < (1, '') ORDER BY issued_at DESC, id DESC";
    expect(desk.store.db.prepare(plan).all()).toMatchObject([{ detail: expect.stringContaining('USING INDEX') }]);
  });
});

describe('a visit', () => {
  test('that is parked is found by its note, which goes when it is forgotten', async () => {
    const desk = await testDesk({ now });
    const visit = await confirmedVisit(desk);
    await desk.call('counter.openVisit');
    await desk.call('counter.saveVisit', { ...visit, note: '빨간 모자' });
    await desk.call('counter.setVisitStatus', { id: visit.id, status: 'parked' });
    expect(await desk.call('counter.visits', { query: '모자', language: 'ko' })).toMatchObject([{ id: visit.id }]);
    desk.clock.now += 31 * DAY;
    await closeForgottenVisits(desk.store);
    expect(await desk.call('counter.visit', visit)).toMatchObject({ status: 'closed', note: '' });
  });

  test('keeps a change that arrived while another field was being typed', async () => {
    const desk = await testDesk({ now });
    const visit = await confirmedVisit(desk);
    await desk.call('counter.saveVisit', { ...visit, language: 'ru' });
    await desk.call('counter.saveVisit', { ...visit, note: '한', changed: ['note'] });
    expect(await desk.call('counter.visit', visit)).toMatchObject({ language: 'ru', note: '한' });
  });

  test('copied for a friend keeps the offers, and none of the papers or confirmations', async () => {
    const desk = await testDesk({ now });
    const visit = await confirmedVisit(desk);
    const copy = await desk.call('counter.copyVisit', visit);
    expect(copy).toMatchObject({ language: 'vi', proposals: visit.proposals, confirmations: [] });
    expect(copy.situation).toEqual({});
    expect(await desk.call('counter.visitsByLanguage', { from: today, until: today })).toEqual([
      { language: 'vi', visits: 2, quoted: 0 },
    ]);
  });

  test('that ends in a sale has follow-ups from the day the line started', async () => {
    const desk = await testDesk({ now });
    const quote = await issued(desk);
    await desk.call('counter.setSold', { id: quote.id, activation: '2027-03-17' });
    await desk.call('counter.saveContact', { visitId: quote.visitId, name: 'Hoa', reach: 'zalo', consent });
    expect(await desk.call('counter.followUps')).toEqual([]);
    desk.clock.now = Date.parse('2027-09-13T03:00Z');
    const [due] = await desk.call('counter.followUps');
    expect(due).toMatchObject({ reason: 'lower-plan', due: '2027-09-13', contact: { name: 'Hoa' } });
    await desk.call('counter.setFollowUpDone', { id: due.id, done: true });
    expect(await desk.call('counter.followUpsDue')).toBe(0);
  });

  test('ranks the sample catalogue, cheapest first', async () => {
    const desk = await testDesk({ now, sample: true });
    const { best } = await desk.call('counter.rank', {
      situation: { id: 'residence-card', wants: 'phone' },
      activation: today,
      query: 'galaxy',
    });
    expect(best.length).toBeGreaterThan(5);
    expect(best.map(({ total }) => total)).toEqual(best.map(({ total }) => total).sort((a, b) => a - b));
  });
});

describe('the phrasebook', () => {
  test('has 150 phrases or more, each in every language', async () => {
    const desk = await testDesk();
    const phrases = await desk.call('counter.phrases');
    const codes = desk.host.languages.list().map(({ code }) => code);
    expect(phrases.length).toBeGreaterThanOrEqual(150);
    expect(phrases.filter(({ texts }) => codes.some((code) => !texts[code]))).toEqual([]);
    expect(await desk.call('counter.findPhrases', { query: '여권', language: 'ko' })).toContain(
      'say.papers.showPassport',
    );
  });

  test('is edited by a manager only, one language at a time, and keeps its slots', async () => {
    const desk = await testDesk();
    const phrase = async () => (await desk.call('counter.phrases')).find(({ code }) => code === 'say.price.today');
    const original = await phrase();
    const edit = (en) => ({ ...original, texts: { ...original.texts, en } });
    await expect(desk.as('counter')('counter.savePhrase', edit('Now: {{amount}}'))).rejects.toThrow(
      'common.notAllowed',
    );
    await expect(desk.call('counter.savePhrase', edit('Pay now'))).rejects.toThrow('counter.slotsDiffer');
    await desk.call('counter.savePhrase', edit('Now: {{amount}}'));
    expect((await phrase()).texts).toEqual(edit('Now: {{amount}}').texts);
    await desk.call('counter.removePhrase', original);
    expect(await phrase()).toEqual(original);
  });
});

describe('the quote command', () => {
  const deal = {
    device: { price: 1_078_000 },
    instalmentMonths: 24,
    plan: { monthlyFee: 65_890, contractDiscount: 16_500 },
    benefit: 'plan-discount',
    contractMonths: 24,
    leaveAfterMonths: 23,
  };
  const run = (content, ...args) => {
    const folder = testFolder();
    writeFileSync(join(folder, 'deal.json'), typeof content === 'string' ? content : JSON.stringify(content));
    return changgu(folder, ['quote', join(folder, 'deal.json'), ...args]);
  };

  test('prices a deal and writes its sheet with no desk', async () => {
    const out = join(testFolder(), 'quote.pdf');
    const { json } = await run(`\uFEFF${JSON.stringify(deal)}`, '--pdf', out, '--lang', 'ne', '--json');
    expect(json).toMatchObject({
      principal: 1_078_000,
      monthlyInstalment: 47_729,
      instalmentFee: 67_496,
      monthlyPlan: 49_390,
      monthlyTotal: 97_119,
      exit: { clawback: 21_083 },
    });
    expect(pdfText(readFileSync(out))).toMatch(/97,119.*21,083/);
    expect(blankWords(readFileSync(out))).toEqual([]);
  });

  test.each([
    ['a misspelt field', { ...deal, instalmentMonth: 24 }, 'instalmentMonth'],
    ['support above the price', { ...deal, device: { price: 100, shopSubsidy: 200 } }, 'more than the price'],
    ['broken JSON', '{', 'not JSON'],
  ])('refuses %s by its cause', async (_, content, cause) => {
    expect(await run(content, '--json')).toMatchObject({ code: 1, stdout: '', stderr: expect.stringContaining(cause) });
  });
});
