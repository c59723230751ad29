import { type Reason, REASONS, type Verdict } from '#core/marketplace/listing.ts';
import type { Flag, ShippedCode } from '#core/marketplace/rule.ts';
import { texts } from '../controls/language.ts';
import { showDone } from '../controls/notify.tsx';
import { call } from '../controls/operations.ts';

/** Those that a reviewer picks. There are ten, one for each digit. */
export const OFFERED = REASONS.filter((reason) => reason !== 'suspended');

const REASON_OF: Record<string, Reason | undefined> = {
  medicine: 'prohibited',
  alcohol: 'prohibited',
  tobacco: 'prohibited',
  account: 'prohibited',
  sim: 'prohibited',
  identity: 'prohibited',
  prepayment: 'scam',
  contact: 'contact',
  price: 'price',
  duplicate: 'duplicate',
  photo: 'photos',
} satisfies Record<ShippedCode, Reason>;

export const suggestedBy = (flags: Flag[]) => [...new Set(flags.flatMap(({ code }) => REASON_OF[code] ?? []))];

/** So that one key is enough even where nothing was flagged or chosen. */
export const lastResortOf = (verdict: Verdict): Reason => (verdict === 'changes' ? 'details' : 'other');

export async function suspend(seller: string, note = ''): Promise<void> {
  const { takenDown } = await call('marketplace.suspend', { seller, note });
  showDone(texts.t('marketplace:suspendedDone', { seller, n: takenDown }), () =>
    call('marketplace.reinstate', { seller }),
  );
}
