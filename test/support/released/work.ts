// A little of every area's work: at least one record of each kind.
import { readFileSync } from 'node:fs';
import { Transformer } from '@napi-rs/image';
import { guessLayout } from '#core/catalog/dealer-header.ts';
import { recordSale } from '#core/counter/after-sale.ts';
import { startingRules } from '#core/counter/eligibility/starting-rules.ts';
import { quoteKind, visitKind } from '#core/counter/kinds.ts';
import { defaultTerms } from '#core/counter/pricing/terms.ts';
import { propose } from '#core/counter/proposal.ts';
import { listing } from '#core/marketplace/kinds.ts';
import { makePdf } from '#core/pdf/engine.ts';
import { readWorkbook } from '#core/sheets/read.ts';
import { aFullQuote, anOffer } from '../counter.ts';
import { BANK, importGuides, publishText, typeDraft } from '../guides.ts';
import { cash, hold, IMEI, rent, wifi } from '../reservations.ts';
import { fixture } from '../scratch.ts';
import { addStudent } from '../students.ts';

async function stockCatalogue({ call }) {
  const [prices, matrix] = ['clean.csv', 'dealer-matrix.csv'].map((name) =>
    readFileSync(fixture(`price-sheets/${name}`)),
  );
  await call('catalog.import', { content: prices });
  const layout = guessLayout((await readWorkbook({ content: matrix })).sheets[0]);
  await call('catalog.import', { content: matrix, source: '가나 대리점', layout });
  const [{ id, source }] = await call('catalog.list');
  await call('catalog.edit', [{ id, source, shopSubsidy: 120_000 }]);
  const insurance = { carrier: 'KT', name: '파손 보험', amount: 5900, period: 'monthly', keepMonths: 3, penalty: 0 };
  await call('catalog.saveAddOn', insurance);
}

async function serve({ call, write, today }) {
  await call('counter.saveShop', { ...(await call('counter.policy')).shop, name: '창구 모바일' });
  await call('counter.saveTerms', { carrier: 'KT', from: today, terms: defaultTerms });
  await call('counter.saveRule', { ...startingRules[0], checkedOn: today });
  await call('counter.savePhrase', { code: 'own', topic: 'phone', asks: true, texts: { ko: '케이스 필요하세요?' } });

  const { id: visitId } = await call('counter.openVisit');
  const consent = await call('accounts.consent', { purpose: 'contact', language: 'vi' });
  await call('counter.saveContact', { visitId, name: 'Trần Thị Mai', reach: '010-0000-0001', consent });
  await write((tx) => {
    const quote = tx.put(quoteKind, { ...aFullQuote('vi'), visitId });
    const proposals = [propose(anOffer(), { benefit: 'device-subsidy', contractMonths: 24 })];
    tx.patch(visitKind, visitId, { language: 'vi', proposals, quoteId: quote.id, step: 'issued' });
    recordSale(tx, quote, quote.deal.activation);
  });
}

/** Each is paid, so that none expires with the years. */
async function reserve({ call, today }) {
  await call('reservations.setStock', { sku: 'phone', count: 3 });
  await call('reservations.saveItem', wifi({ deposit: 50_000 }));
  await call('reservations.reserve', hold('sold', { payment: { amount: 50_000, method: 'card' } }));
  await call('reservations.handOver', { id: 'sold', imeis: [IMEI] });
  await call('reservations.reserve', hold('held', { payment: { amount: 30_000, method: 'cash' } }));
  await call('reservations.reserve', rent('out', today));
  await call('reservations.handOver', { id: 'out', tender: cash('rent', 55_000) });
  await call('reservations.closeDay', { day: today, cashCounted: 85_000 });
}

async function writeGuides(desk) {
  await importGuides(desk, BANK);
  await publishText(desk, 'bank', 'vi', 'Mở tài khoản', 'Mang theo **thẻ cư trú**.');
  await typeDraft(desk, 'bank', 'ru', 'Открытие счёта', 'Возьмите карту.');
  await desk.call('guides.saveTerm', { term: '외국인등록증', renderings: { en: 'residence card' } });
  await desk.call('guides.view', { slug: 'bank' });
  await desk.call('search.saveAlias', { names: ['통장', 'bankbook'] });
  await desk.call('search.noteMiss', { query: 'dentist', language: 'en' });
}

async function advise({ call, today, languages }) {
  const student = await addStudent(call);
  await call('students.setPhoto', {
    id: student,
    photo: await Transformer.fromRgbaPixels(Buffer.alloc(30 * 40 * 4, 200), 30, 40).jpeg(),
  });
  await call('students.addApplication', { student });
  await call('students.saveNote', { student, day: today, text: '부산에서 일하고 싶어 함' });
  await call('students.export', { student, part: 'resume' });
  const bytes = await makePdf({ title: 'Form', lang: 'en', content: [{ type: 'text', content: 'Name' }] }, languages);
  await call('students.addForm', { name: 'form.pdf', bytes, fields: [] });

  await call('accounts.erase', { kind: 'student', id: await addStudent(call, { nameLatin: 'Erased' }) });
  await call('accounts.setRetention', { kind: 'student', days: 365 });
}

async function review({ call, store }) {
  const content = 'key,seller,title,category,price\nwaiting,a,책상,furniture,30000\napproved,b,Rice cooker,other,15000';
  await call('marketplace.import', { source: { content } });
  const { key, edition } = store.require(listing, 'approved');
  await call('marketplace.decide', { listings: [{ key, edition }], verdict: 'approved' });
  await call('marketplace.saveRule', { code: 'pets', name: 'Pets', enabled: true, words: { en: 'puppy' } });
  await call('marketplace.suspend', { seller: 'c', note: 'Asked for payment in advance' });
}

export async function doEveryKindOfWork(desk) {
  const given = { ...desk.host.context(desk.desk.person), call: desk.call };
  for (const work of [stockCatalogue, serve, reserve, writeGuides, advise, review]) await work(given);
}
