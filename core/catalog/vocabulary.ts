// The words that shops and dealers use in their sheets.
import { choices } from '../sheets/rows.ts';
import type { Columns } from '../sheets/table.ts';
import { type DealerTerms, LARGEST_AMOUNT, type Signup, SIGNUPS } from './offer.ts';

export type OfferField = keyof DealerTerms;

const fee = { usuallyAtLeast: 1_000, atMost: 2_000_000 };
const support = { usuallyAtLeast: 1_000, atMost: LARGEST_AMOUNT };

/** The first heading of each is the one that exports carry. */
export const OFFER_COLUMNS: Columns<OfferField> = {
  carrier: { aliases: ['통신사', '이통사', '통신망', '사업자', 'operator', 'network', 'telecom'] },
  model: {
    aliases: [
      '모델',
      '모델명',
      '기종',
      '단말기',
      '단말기명',
      '단말',
      '기기명',
      '펫네임',
      'device',
      'phone',
      'model name',
    ],
  },
  storage: { aliases: ['용량', '저장용량', '메모리', 'capacity', 'memory'] },
  plan: { aliases: ['요금제', '요금제명', 'plan name', 'rate plan', 'tariff'], required: true },
  monthlyFee: { aliases: ['월정액', '기본료', '월요금', '월 기본료', '요금', 'fee', 'plan fee', 'monthly'], ...fee },
  signup: { aliases: ['가입유형', '가입구분', '가입형태', '개통유형', '유형', 'signup type', 'type'], required: true },
  price: {
    aliases: ['출고가', '출고가격', '기기값', '단말기 가격', 'device price', 'list price', 'retail price'],
    ...support,
    usuallyAtLeast: 10_000,
  },
  carrierSubsidy: {
    aliases: ['공통지원금', '공시지원금', '공시', '공통', '통신사 지원금', '이통사 지원금'],
    ...support,
  },
  shopSubsidy: {
    aliases: ['추가지원금', '추가', '추지', '매장 지원금', '유통망 지원금', 'store subsidy', 'extra subsidy'],
    ...support,
  },
  billing: { aliases: ['선후불', '납부방식', '결제방식', 'payment'] },
  contractDiscount: { aliases: ['선택약정 할인', '선택약정', '선약', '요금할인', 'plan discount'], ...fee },
  data: { aliases: ['데이터', '데이터 제공량', '기본 데이터', 'data allowance'] },
  simFee: { aliases: ['유심비', '유심 가격', 'usim fee'], ...fee },
  rebate: { aliases: ['리베이트', '판매장려금', '장려금', '정책', '정책금', '수수료', 'commission'], ...support },
};

export const SIGNUP_HEADINGS: Record<Signup, string> = { new: '신규', port: '번호이동', upgrade: '기기변경' };
export const SIGNUPS_EXPECTED = SIGNUPS.map((signup) => `${SIGNUP_HEADINGS[signup]} (${signup})`).join(', ');

const signupOf = choices({
  // Excel turns 010 into 10.
  new: ['신규', '신규가입', '010', '10', '010신규', '신규010', 'new line'],
  port: ['번호이동', '번이', 'MNP', '번호이동MNP', 'MNP번호이동', 'port in', 'transfer'],
  upgrade: ['기기변경', '기변', '보상기변', 'device change'],
  all: ['전체', '모두', 'any'],
});
const ONLY = { new: ['new'], port: ['port'], upgrade: ['upgrade'], all: SIGNUPS } as const;

/** One cell may name several, as in `신규/번호이동`. */
export function signupsOf(text: string): readonly Signup[] | undefined {
  const single = signupOf(text);
  if (single) return ONLY[single];
  const named = text.split(/[/,·&+]/).map(signupOf);
  return named.every((signup) => signup !== undefined) ? named.flatMap((signup) => ONLY[signup]) : undefined;
}

/** The three networks under their usual names. Any other carrier keeps the name it was given. */
export const networkOf = choices({
  SKT: ['SK', 'SK텔레콤', 'SK Telecom', '에스케이텔레콤'],
  KT: ['케이티'],
  'LG U+': ['LG', 'LGT', 'LG유플러스', 'LG Uplus', '엘지유플러스', '유플러스'],
});

export const carrierName = (text: string) => networkOf(text) ?? text;

export const billingOf = choices({ prepaid: ['선불', '선불폰'], postpaid: ['후불', '후불폰'] });

const NO_DEVICE = /^(-|없음|none|e?sim([ -]?only)?|u?sim|유심\s*(단독|개통|만)?|선불\s*유심|자급제)$/i;

export function modelName(text: string): string {
  return NO_DEVICE.test(text) ? '' : text;
}

/** `256`, `256G` and `256 gb` are all `256GB`. */
export function storageName(text: string): string {
  const [, figure, unit = 'G'] = /^(\d+)\s*(?:([gt])b?|기가)?$/i.exec(text) ?? [];
  if (figure) return `${figure}${unit.toUpperCase()}B`;
  return text === '-' ? '' : text;
}

/** Gigabytes at full speed: `11GB+1Mbps` is 11, and `500MB` is 0.5. */
export function dataAllowance(text: string): DealerTerms['data'] | undefined {
  const [, figure, unit = 'g'] = /^(?:월\s*)?(\d+(?:[.,]\d{1,2})?)\s*(?:([mg])b?(?![a-z])|기가|$)/i.exec(text) ?? [];
  if (figure) return Number(figure.replace(',', '.')) / (unit.toLowerCase() === 'm' ? 1000 : 1);
  return /무제한|unlimited|∞/i.test(text) ? 'unlimited' : undefined;
}
