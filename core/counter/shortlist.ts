// Ranks the catalogue for a customer.
import { setImmediate as breathe } from 'node:timers/promises';
import { z } from 'zod';
import { day } from '../calendar.ts';
import { catalogueOf } from '../catalog/catalogue.ts';
import { devicesOf, findOffers, offerById, offersOnSale } from '../catalog/lookup.ts';
import { isSimOnly, type Offer } from '../catalog/offer.ts';
import { nothing, operation } from '../operation.ts';
import { rulesIn, termsKind } from './policy.ts';
import { maxProposals, type Proposal } from './proposal.ts';
import { byRank, judgeFor, type Ranked } from './ranking.ts';
import { situationSchema } from './situation.ts';

const shown = 40;
/** Offers judged between two turns of the event loop. */
const slice = 2000;

function lowerPlanOf(offer: Offer, sameModel: readonly Offer[]): Proposal['lowerPlan'] {
  let lowest = offer;
  for (const other of sameModel) {
    const alike = other.carrier === offer.carrier && other.storage === offer.storage && other.signup === offer.signup;
    if (alike && other.carrierSubsidy !== null && (other.monthlyFee ?? Infinity) < (lowest.monthlyFee ?? 0))
      lowest = other;
  }
  return lowest === offer || isSimOnly(offer)
    ? undefined
    : { name: lowest.plan, carrierSubsidy: lowest.carrierSubsidy ?? 0 };
}

export const shortlistOperations = {
  rank: operation({
    input: z.object({ situation: situationSchema, activation: day, query: z.string().max(200).default('') }),
    permission: 'serve',
    async run({ situation, activation, query }, { desk, store }) {
      await catalogueOf(desk).load();
      const all = offersOnSale(desk);
      const offers = query.trim() ? findOffers(desk, { query, limit: all.length }) : all;
      const judge = judgeFor({ situation, activation, terms: store.all(termsKind) }, rulesIn(store));

      let best: Ranked[] = [];
      let matching = 0;
      for (let from = 0; from < offers.length; from += slice) {
        if (from > 0) await breathe();
        const judged = offers.slice(from, from + slice).flatMap((offer) => judge(offer) ?? []);
        matching += judged.length;
        const cutOff = best[shown - 1];
        best = [...best, ...judged.filter((each) => !cutOff || byRank(each, cutOff) < 0)].sort(byRank).slice(0, shown);
      }

      const byModel = Map.groupBy(all, ({ model }) => model);
      for (const { proposal } of best)
        proposal.lowerPlan = lowerPlanOf(proposal.offer, byModel.get(proposal.offer.model) ?? []);
      return { best, matching, onSale: all.length };
    },
  }),

  /** How a visit's offers stand in today's catalogue. Null: withdrawn. */
  currentOffers: operation({
    input: z.object({ ids: z.array(z.string()).max(maxProposals) }),
    permission: 'serve',
    run: ({ ids }, { desk }) => ids.map((id) => offerById(desk, id) ?? null),
  }),

  carriers: operation({
    input: nothing,
    permission: 'serve',
    run: (_, { desk }) => [...new Set(devicesOf(offersOnSale(desk)).map(({ carrier }) => carrier))],
  }),
};
