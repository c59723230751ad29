// Decisions, their undoing, buyers' reports and sellers' suspensions.
import { z } from 'zod';
import { LAST_RESORT } from '../language/language.ts';
import { type Context, nothing, operation } from '../operation.ts';
import { type Failure, Refusal } from '../refusal.ts';
import type { Transaction } from '../store/transaction.ts';
import { change, type Seen, writeListings } from './changing.ts';
import { listing as listingKind, suspension } from './kinds.ts';
import { LIMITS, type Listing, listingFields, type Reason, REASONS, report, VERDICTS } from './listing.ts';
import { signAsReviewer } from './reviewers.ts';
import { closed, decided, reported, undone } from './states.ts';

export const seen = z.object({ key: z.string(), edition: z.int() });
const listings = z.array(seen).min(1).max(500);
const note = z.string().trim().max(LIMITS.note).default('');
const seller = listingFields.shape.seller;

/** What became of one listing in a bulk action: its new edition, or why it was left alone. */
export type ItemResult = Seen & { failure?: Failure };

/** The reasons as sentences in the seller's language, then the reviewer's own words. */
export function explain({ languages }: Context, language: string, reasons: Reason[], added: string): string {
  const t = languages.t(languages.find(language) ? language : LAST_RESORT, 'marketplace');
  return [...reasons.map((reason) => t(`toSeller.${reason}`)), added].filter(Boolean).join('\n');
}

async function changeEach(context: Context, items: Seen[], into: (listing: Listing) => Listing): Promise<ItemResult[]> {
  const attempt = (tx: Transaction, item: Seen): ItemResult => {
    try {
      return { key: item.key, edition: change(tx, item, into).edition };
    } catch (error) {
      if (error instanceof Refusal) return { ...item, failure: { code: error.code, params: error.params } };
      throw error;
    }
  };
  const results = new Map<Seen, ItemResult>();
  for (const alike of Map.groupBy(items, ({ key }) => context.store.isSample(listingKind, key)).values()) {
    const keys = alike.map(({ key }) => key);
    await writeListings(context, keys, (tx) => alike.forEach((item) => results.set(item, attempt(tx, item))));
  }
  return items.map((item) => results.get(item)!);
}

const isSuspensionOf = ({ status, decisions }: Listing) =>
  status === 'removed' && decisions.at(-1)?.undo && decisions.at(-1)?.reasons.includes('suspended');

export const reviewing = {
  decide: operation({
    input: z.object({ listings, verdict: z.enum(VERDICTS), reasons: z.array(z.enum(REASONS)).default([]), note }),
    permission: 'review',
    async run({ listings: items, verdict, reasons, note: added }, context) {
      const approves = verdict === 'approved';
      if (!approves && reasons.length === 0 && !added) throw new Refusal('marketplace.reasonNeeded');
      const reviewer = await signAsReviewer(context);
      const ruling = { verdict, reasons: approves ? [] : [...new Set(reasons)].sort(), reviewer };
      return changeEach(context, items, (listing) => {
        const reason = approves ? '' : explain(context, listing.authored, ruling.reasons, added);
        return decided(listing, { ...ruling, reason }, context.now);
      });
    },
  }),

  /** Takes the editions that `decide` gave. */
  undo: operation({
    input: z.object({ listings }),
    permission: 'review',
    run: ({ listings: items }, context) =>
      changeEach(context, items, (listing) => {
        if (context.store.get(suspension, listing.seller)) throw suspended(listing.seller);
        return undone(listing, context.now);
      }),
  }),

  markSold: operation({
    input: seen,
    permission: 'review',
    run: (item, context) =>
      writeListings(context, [item.key], (tx) => change(tx, item, (listing) => closed(listing, 'sold', context.now))),
  }),

  /** For a buyer who complains at the desk. The website has `report_listing`. */
  report: operation({
    input: report.omit({ at: true }).extend({ key: z.string() }),
    permission: 'review',
    run: ({ key, ...complaint }, context) =>
      writeListings(context, [key], (tx) =>
        tx.put(listingKind, reported(tx.store.require(listingKind, key), { ...complaint, at: context.now })),
      ),
  }),

  /** Takes down what this desk holds of the seller's; the server takes down the rest. */
  suspend: operation({
    input: z.object({ seller, note }),
    permission: 'review',
    async run({ seller: name, note: added }, context) {
      const { store, now } = context;
      const reviewer = await signAsReviewer(context);
      const open = () => store.find(listingKind, 'WHERE seller = ? AND open = 1 ORDER BY posted_at DESC', name);
      const keys = open().map(({ key }) => key);
      return writeListings(context, keys, (tx) => {
        const taken = open();
        const reasonIn = (language: string) => explain(context, language, ['suspended'], added);
        for (const listing of taken) {
          const ruling = { verdict: 'removed' as const, reasons: ['suspended' as const], reviewer };
          tx.put(listingKind, decided(listing, { ...ruling, reason: reasonIn(listing.authored) }, now));
        }
        const reason = reasonIn(taken[0]?.authored ?? LAST_RESORT);
        tx.put(suspension, { seller: name, reason, reviewer, since: now });
        return { takenDown: taken.length };
      });
    },
  }),

  /** Ends a suspension, and puts back what it took down. */
  reinstate: operation({
    input: z.object({ seller }),
    permission: 'review',
    run({ seller: name }, context) {
      const taken = () => context.store.find(listingKind, 'WHERE seller = ? AND open = 0', name).filter(isSuspensionOf);
      const keys = taken().map(({ key }) => key);
      return writeListings(context, keys, (tx) => {
        const restored = taken().map((listing) => tx.put(listingKind, undone(listing, context.now)));
        tx.remove(suspension, name);
        return { restored: restored.length };
      });
    },
  }),

  suspensions: operation({
    input: nothing,
    permission: 'review',
    run: (_, { store }) => store.all(suspension).toSorted((one, other) => other.since - one.since),
  }),
};

export const suspended = (name: string) => new Refusal('marketplace.suspended', { seller: name });
