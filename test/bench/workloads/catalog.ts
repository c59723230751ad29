import { randomInt } from 'node:crypto';

const CARRIERS = ['SKT', 'KT', 'LG U+'];
const SERIES = ['갤럭시 S', '갤럭시 A', '갤럭시 Z 플립', 'iPhone ', 'Redmi Note '];
const SIGNUPS = ['신규', '번호이동', '기기변경'];
const PLANS = ['슬림', '베이직', '라이트', '스탠다드', '프리미엄', '세이브', '초이스', '플러스', '청년', '시니어'];

/** A price sheet's rows, header first: each device with every carrier, plan and sign-up, and some SIM-only. */
export function priceRows(count) {
  const header = [
    '통신사',
    '모델',
    '용량',
    '요금제',
    '월정액',
    '가입유형',
    '출고가',
    '공통지원금',
    '추가지원금',
    '데이터',
  ];
  const rows = Array.from({ length: count }, (_, index) => {
    const [device, plan] = [Math.floor(index / 90), Math.floor(index / 3) % 10];
    const carrier = CARRIERS[Math.floor(index / 30) % 3];
    const terms = [`5G ${PLANS[plan]}`, 33_000 + plan * 8000, SIGNUPS[index % 3]];
    if (device === 0) return [carrier, '유심', '', ...terms, '', '', '', `${plan * 10 + 2}GB`];
    const amounts = [400_000 + ((device * 7919) % 1500) * 1100, randomInt(5, 25) * 10_000, randomInt(0, 15) * 10_000];
    return [
      carrier,
      `${SERIES[device % 5]}${10 + Math.floor(device / 5)}`,
      '256GB',
      ...terms,
      ...amounts,
      `${plan * 10 + 2}GB`,
    ];
  });
  return [header, ...rows];
}

export const csvOf = (rows) => Buffer.from(rows.map((row) => row.join(',')).join('\r\n'));

export async function seed(desk, factor) {
  await desk.call('catalog.import', { content: csvOf(priceRows(20_000 * factor)) });
  await desk.call('catalog.saveAddOn', {
    carrier: '',
    name: '파손 보험',
    amount: 4900,
    period: 'monthly',
    keepMonths: 3,
    penalty: 0,
  });
}

export async function trials(desk) {
  const { rows } = await desk.call('catalog.grid', {});
  const queries = ['갤럭시 s1', 'iphone 12 슬림', 'kt 플립', 'ㄱㄹㅅ', '유심'];
  const content = csvOf(priceRows(2000)).toString();
  return [
    { name: 'catalog.offers', input: (round) => ({ query: queries[round % queries.length] }) },
    { name: 'catalog.grid', input: (round) => ({ page: round % 10 }) },
    { name: 'catalog.grid', label: 'search', input: (round) => ({ query: queries[round % queries.length] }) },
    { name: 'catalog.edit', input: (round) => [{ id: rows[0].id, source: rows[0].source, shopSubsidy: round * 1000 }] },
    { name: 'catalog.sources', input: () => undefined },
    { name: 'catalog.sheets', input: () => undefined },
    { name: 'catalog.addOns', input: () => undefined },
    { name: 'catalog.preview', input: () => ({ content, source: 'dealer' }) },
    { name: 'catalog.devices', input: () => undefined, bulk: true },
    { name: 'catalog.list', input: () => undefined, bulk: true },
  ];
}

export const commands = [['catalog', 'list']];
