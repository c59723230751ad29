import { readFile } from 'node:fs/promises';
import type { Context } from '../operation.ts';
import { resourcePath } from '../resources.ts';
import { readWorkbook } from '../sheets/read.ts';
import { publish } from './importing.ts';
import { MAIN_SOURCE } from './offer.ts';
import { readPriceSheet } from './price-sheet.ts';
import { addOn } from './records.ts';

export async function addSampleCatalogue(context: Context): Promise<void> {
  const content = await readFile(resourcePath('samples', 'price-sheet.csv'), 'utf8');
  const { offers } = readPriceSheet(await readWorkbook({ content }));
  await publish([...offers.values()], MAIN_SOURCE, context.today, context);
  await context.write((tx) => {
    tx.put(addOn, {
      carrier: '',
      name: '휴대폰 파손 보험',
      amount: 4_900,
      period: 'monthly',
      keepMonths: 0,
      penalty: 0,
    });
    tx.put(addOn, { carrier: '', name: '국제전화 100분', amount: 5_500, period: 'monthly', keepMonths: 0, penalty: 0 });
    tx.put(addOn, {
      carrier: 'KT',
      name: '캐치콜 · 링투유',
      amount: 1_540,
      period: 'monthly',
      keepMonths: 3,
      penalty: 20_000,
    });
    tx.put(addOn, {
      carrier: '',
      name: '케이스 · 보호필름',
      amount: 15_000,
      period: 'once',
      keepMonths: 0,
      penalty: 0,
    });
  });
}
