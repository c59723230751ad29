// Each reader that the project wrote is given good files with a few bytes changed, cut or repeated.
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { failureOf } from '#core/failure.ts';
import { imageSize } from '#core/pdf/image-size.ts';
import { joinCodeOf, joinFileOf, readInvitation } from '#core/server/join-file.ts';
import { dayReadings, parsePeriod } from '#core/sheets/dates.ts';
import { maskRegistrationNumbers, registrationNumbersIn } from '#core/store/registration-number.ts';
import { testFolder } from '#test/support/core.ts';
import { openDesk } from '#test/support/desk.ts';
import { fixture, root } from '#test/support/scratch.ts';

const RUNS = { numRuns: Number(process.env.FUZZ_RUNS ?? 60), seed: Number(process.env.FUZZ_SEED ?? 1) };

const MEANINGFUL = [...'",;\t\n\0<>[]{}:#|*-.09\\', '\r\n', '---\n', '만원', '1e99', 'null', '__proto__', '&#0;', '😀'];

const piece = fc.oneof(
  { weight: 5, arbitrary: fc.constantFrom(...MEANINGFUL).map((text) => Buffer.from(text)) },
  fc.uint8Array({ maxLength: 3 }),
);

/** Text is edited between characters, or nearly every try would end at its decoding. */
function damaged(good: string | Uint8Array) {
  const units =
    typeof good === 'string' ? [...good].map((each) => Buffer.from(each)) : [...good].map((byte) => Buffer.of(byte));
  const edit = fc.tuple(fc.noBias(fc.nat(units.length)), fc.constantFrom(0, 0, 1, 1, 2, 9, 80), piece);
  return fc
    .array(edit, { minLength: 1, maxLength: 3 })
    .map((edits) => Buffer.concat(edits.reduce((all, [at, cut, added]) => all.toSpliced(at, cut, added), units)));
}

/** The good file is read, and a damaged one is either read or refused with a cause. */
async function survives(good, read) {
  await read(Buffer.from(good));
  const property = fc.asyncProperty(damaged(good), (bytes) =>
    Promise.try(read, bytes).then(
      () => true,
      (error) => (failureOf(error)?.code ?? 'common.fault') !== 'common.fault',
    ),
  );
  await fc.assert(property, RUNS);
}

const GUIDE = `---
slug: bank
title: 통장 만들기
language: ko
tags: [money, visa]
---

# 은행

**여권**과 [안내](https://example.org)

| 서류 | 수 |
| --- | --- |
| 여권 | 1 |
`;
const GUIDE_LINE = JSON.stringify({
  slug: 'sim',
  authored: 'ko',
  title: { ko: '유심' },
  body: { ko: '# 유심\n\n- 여권' },
});
const LISTING = { key: 'a', seller: 's', title: '책상', description: 'Good', category: 'furniture', price: 5000 };
const LISTINGS =
  'key,seller,title,description,category,price\na,s,책상,"Good, used",furniture,"5,000원"\nb,t,Lamp,,other,1만원\n';
const CLASS_LIST =
  '이름,생년월일,email,비자,체류만료일,TOPIK\nSita Rai,2003-02-01,sita@example.org,D-2,2028. 3. 1.,4급\n张伟,1 Feb 2004,,D-4,,\n';
const DEAL = JSON.stringify({
  device: { price: 1_078_000, shopSubsidy: 1000 },
  instalmentMonths: 24,
  plan: { monthlyFee: 65_890 },
  benefit: 'plan-discount',
  contractMonths: 24,
  activation: '2027-01-31',
  departure: '2027-11-30',
});

let desk;
beforeAll(async () => (desk = await openDesk()));
afterAll(() => desk.close());

const sheet = (name) => readFileSync(fixture(`price-sheets/${name}`));
const importGuide = (name) => (bytes) => desk.call('guides.import', { file: { name, bytes } });
const importListings = (content) => desk.call('marketplace.import', { source: { content } });

test.each([
  ['price sheet', String(sheet('clean.csv')), (content) => desk.call('catalog.import', { content })],
  ['workbook of prices', sheet('merged-manwon.xlsx'), (content) => desk.call('catalog.preview', { content })],
  [
    'dealer’s matrix',
    String(sheet('dealer-matrix.csv')),
    (content) => desk.call('catalog.preview', { content, source: 'dealer' }),
  ],
  ['class list', CLASS_LIST, (content) => desk.call('students.import', { name: 'class.csv', content })],
  ['sheet of listings', LISTINGS, importListings],
  ['listing in JSON Lines', JSON.stringify(LISTING), importListings],
  ['guide in Markdown', GUIDE, importGuide('bank.md')],
  ['guide in JSON Lines', GUIDE_LINE, importGuide('guides.jsonl')],
  ['deal', DEAL, (bytes) => desk.call('counter.price', { file: { name: 'deal.json', bytes } })],
  [
    'join file',
    joinFileOf({ name: 'a', postgres: 'postgres://a:b@127.0.0.1/c' }),
    (bytes) => readInvitation(`${bytes}`),
  ],
  [
    'join code',
    joinCodeOf({ name: 'a', postgres: 'postgres://a:b@127.0.0.1/c' }),
    (bytes) => readInvitation(`${bytes}`),
  ],
  ['PNG header', readFileSync(join(root, 'resources/icons/icon.png')).subarray(0, 40), imageSize],
  ['JPEG header', Buffer.from('ffd8ffe000104a46494600010100000100010000ffc00011080010002003012200', 'hex'), imageSize],
])('a damaged %s is read or refused, and is never a fault', (_, good, read) => survives(good, read));

test('so is a damaged zip of guides, and XLIFF that comes back damaged', async () => {
  await importGuide('bank.md')(Buffer.from(GUIDE.replace('bank', 'handed-out')));
  const zip = await desk.call('guides.export', { format: 'zip', slug: 'handed-out' });
  await survives(zip.bytes, importGuide('guides.zip'));

  const { name, bytes } = await desk.call('guides.handOut', { language: 'vi', format: 'xliff', slug: 'handed-out' });
  const translated = Buffer.from(bytes)
    .toString()
    .replaceAll(
      /<source>(.*?)<\/source>(\s*<target\/>|\s*<target><\/target>)?/g,
      '<source>$1</source><target>$1 vi</target>',
    );
  await survives(translated, (content) => desk.call('guides.takeIn', { name, content }));
});

test('so is a backup whose beginning or label is damaged', async () => {
  const path = join(testFolder(), 'desk.changgu');
  await desk.call('accounts.backUp', { path });
  const whole = readFileSync(path);
  const inspect = (...parts) => {
    writeFileSync(path, Buffer.concat(parts));
    return desk.call('accounts.inspectBackup', { path });
  };
  await survives(whole.subarray(0, 30), (head) => inspect(head, whole.subarray(30)));
  await survives(whole.subarray(-200), (label) => inspect(whole.subarray(0, -200), label));
});

test('whatever is read as a date is a day of the calendar', async () => {
  const unit = fc.constantFrom(...'0123456789-./ ', '2027', '02', '30', '년', '월', 'feb', ' 10:30');
  const property = fc.property(fc.string({ unit }), (text) => {
    for (const day of [...Object.values(dayReadings(text)), parsePeriod(text)].filter(Boolean)) {
      expect(new Date(day).toJSON().startsWith(day)).toBe(true);
    }
  });
  await fc.assert(property, { ...RUNS, numRuns: RUNS.numRuns * 50 });
});

test('a draft keeps no registration number, whatever stands around it, and is still JSON', async () => {
  const around = fc.string({
    unit: fc.constantFrom(...'a가"\\\n\t -.,1', '900101-5123456', '９００１０１－６１２３４５６'),
  });
  const property = fc.property(around, around, fc.constantFrom('-', ' - ', '–', ' '), (before, after, between) => {
    const draft = { at: 1_801_011_234_567, text: `${before} 030229${between}8123456 ${after}` };
    const kept = JSON.parse(maskRegistrationNumbers(JSON.stringify(draft)));
    expect([kept.at, registrationNumbersIn(kept.text)]).toEqual([draft.at, []]);
  });
  await fc.assert(property, { ...RUNS, numRuns: RUNS.numRuns * 20 });
});
