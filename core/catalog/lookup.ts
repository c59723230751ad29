// What the counter asks of the catalogue. Nothing here can return a rebate.
import { z } from 'zod';
import type { Desk } from '../desk.ts';
import { areInitials, completions, initialsOf } from '../search/hangul.ts';
import { catalogueOf } from './catalogue.ts';
import { type AddOn, BILLINGS, isSimOnly, type Offer, SIGNUPS } from './offer.ts';
import { addOn } from './records.ts';

export const OfferFilter = z.object({
  /** Words of the carrier, model, storage or plan, in any order. */
  query: z.string().max(200).default(''),
  carrier: z.string().optional(),
  source: z.string().optional(),
  signup: z.enum(SIGNUPS).optional(),
  billing: z.enum(BILLINGS).optional(),
  simOnly: z.boolean().optional(),
});
type Filter = z.input<typeof OfferFilter>;

/** Staff type a product's name in either script. */
const SAME_WORDS = [
  ['갤럭시', 'galaxy'],
  ['아이폰', 'iphone'],
  ['플립', 'flip'],
  ['폴드', 'fold'],
  ['울트라', 'ultra'],
  ['프로', 'pro'],
  ['맥스', 'max'],
  ['플러스', 'plus', '+'],
  ['선불', 'prepaid'],
  ['유심', 'sim'],
];

/** The same array until the catalogue changes. Do not change it. */
export function offersOnSale(desk: Desk): readonly Offer[] {
  return catalogueOf(desk).current().offers;
}

export function addOns({ store }: Desk): readonly AddOn[] {
  return store.all(addOn);
}

export function findOffers(desk: Desk, { limit = 50, ...filter }: Filter & { limit?: number }): Offer[] {
  const offers = offersOnSale(desk);
  return matchesOf(offers, filter)
    .flatMap((positions) => positions)
    .take(limit)
    .toArray()
    .flatMap((position) => offers[position] ?? []);
}

export function offerById(desk: Desk, id: string): Offer | undefined {
  return offersOnSale(desk).find((offer) => offer.id === id);
}

/** The positions of the offers that match: a list for each device. */
export function* matchesOf(offers: readonly Offer[], filter: Filter): Generator<readonly number[]> {
  const { devices, plans } = indexOf(offers);
  const narrows = filter.carrier || filter.source || filter.signup || filter.billing || filter.simOnly !== undefined;
  const words = plain(filter.query ?? '')
    .split(' ')
    .filter(Boolean)
    .map(patternOf);
  const plansWith = words.map(
    (word) => new Set([...plans].filter(([, label]) => word.test(label)).map(([plan]) => plan)),
  );

  for (const { label, positions } of devices) {
    const needed = plansWith.filter((_, index) => !words[index]?.test(label));
    if (needed.some((found) => found.size === 0)) continue;
    if (needed.length === 0 && !narrows) yield positions;
    else
      yield positions.filter((position) => {
        const offer = offers[position];
        return offer && passes(offer, filter) && needed.every((found) => found.has(offer.plan));
      });
  }
}

/** One offer of each carrier, model and storage. */
export function devicesOf(offers: readonly Offer[]): Offer[] {
  return indexOf(offers).devices.flatMap(({ positions: [first = 0] }) => offers[first] ?? []);
}

function passes(offer: Offer, { carrier, source, signup, billing, simOnly }: Filter): boolean {
  return (
    (!carrier || offer.carrier === carrier) &&
    (!source || offer.source === source) &&
    (!signup || offer.signup === signup) &&
    (!billing || offer.billing === billing) &&
    (simOnly === undefined || isSimOnly(offer) === simOnly)
  );
}

/** Thousands of offers share a few hundred names, so words are matched against the names. */
interface NameIndex {
  devices: { label: string; positions: number[] }[];
  plans: Map<string, string>;
}

const indexes = new WeakMap<readonly Offer[], NameIndex>();

function indexOf(offers: readonly Offer[]): NameIndex {
  const known = indexes.get(offers);
  if (known) return known;
  const devices = new Map<string, NameIndex['devices'][number]>();
  const plans = new Map<string, string>();
  let device: NameIndex['devices'][number] | undefined;
  for (const [position, { carrier, model, storage, plan }] of offers.entries()) {
    const above = offers[position - 1];
    if (!device || above?.model !== model || above.storage !== storage || above.carrier !== carrier) {
      const name = `${carrier} ${model || 'SIM'} ${storage}`;
      device = devices.get(name) ?? { label: labelOf(name), positions: [] };
      devices.set(name, device);
    }
    device.positions.push(position);
    if (!plans.has(plan)) plans.set(plan, labelOf(plan));
  }
  const index = { devices: [...devices.values()], plans };
  indexes.set(offers, index);
  return index;
}

const plain = (text: string) => text.normalize().toLowerCase().replace(/\s+/g, ' ');

/** A name with and without spaces, by its initial consonants, and in the other script. */
function labelOf(name: string): string {
  const text = plain(name);
  const joined = text.replaceAll(' ', '');
  const others = SAME_WORDS.filter((same) => same.some((word) => text.includes(word))).flat();
  return [text, joined, initialsOf(joined), ...others].join(' ');
}

function patternOf(word: string): RegExp {
  // A syllable still being composed matches whatever it may become, so results hold steady.
  const unfinished = /[ㄱ-ㅎ가-힣]$/.test(word) && (word.length === 1 || !areInitials(word)) ? completions(word) : [];
  const forms = [
    RegExp.escape(word),
    ...unfinished.map(({ text, next }) => `${RegExp.escape(text)}[${next.join('-')}]`),
  ];
  // KT is not the end of SKT.
  return new RegExp(word === 'kt' ? '\\bkt' : forms.join('|'));
}
