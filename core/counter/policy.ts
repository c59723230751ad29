// What a manager keeps up to date: carriers' terms, eligibility rules and the shop's own particulars.
import { z } from 'zod';
import { day } from '../calendar.ts';
import { byId, nothing, operation } from '../operation.ts';
import { Refusal } from '../refusal.ts';
import { kind } from '../store/kind.ts';
import { setting } from '../store/setting.ts';
import type { Store } from '../store/store.ts';
import { type Rule, ruleSchema } from './eligibility/rule.ts';
import { rulesWith, startingRules } from './eligibility/starting-rules.ts';
import { sameCarrier, termsSchema } from './pricing/terms.ts';
import { promisesSchema, shopSchema } from './quote.ts';

export const termsKind = kind({
  name: 'carrier_terms',
  area: 'counter',
  schema: z.object({ carrier: z.string().trim().min(1).max(40).nullable(), from: day, terms: termsSchema }),
  key: ['carrier', 'from'],
});

export const ruleKind = kind({
  name: 'eligibility_rule',
  area: 'counter',
  schema: ruleSchema.extend({ code: z.string().min(1).max(80) }),
  key: ['code'],
});

const particularsSchema = shopSchema.extend({
  /** How many days after today a quote still holds. */
  validDays: z.int().min(0).max(90).default(3),
  /** Ticked on every new visit. */
  promises: promisesSchema.shape.usual.default([]),
});

/** Of this desk alone: desks that share a server may stand in different branches. */
export const shop = setting('counter.shop', particularsSchema.parse({}));

export const rulesIn = (store: Store): Rule[] => rulesWith(store.all(ruleKind));

export const policyOperations = {
  policy: operation({
    input: nothing,
    permission: 'serve',
    run: (_, { store }) => ({ terms: store.all(termsKind), rules: rulesIn(store), shop: store.setting(shop) }),
  }),

  saveShop: operation({
    input: particularsSchema,
    permission: 'manage',
    run: (particulars, { write }) => write((tx) => tx.set(shop, particulars)),
  }),

  saveTerms: operation({
    input: termsKind.schema,
    permission: 'manage',
    run: (entry, { store, write }) =>
      write((tx) => {
        // Another spelling of the carrier must not leave two sets of terms for one day.
        const spelt = store.all(termsKind).find(({ carrier }) => sameCarrier(carrier, entry.carrier));
        return tx.put(termsKind, { ...entry, carrier: spelt?.carrier ?? entry.carrier });
      }),
  }),

  removeTerms: operation({
    input: byId,
    permission: 'manage',
    run: ({ id }, { write }) => write((tx) => tx.remove(termsKind, id)),
  }),

  saveRule: operation({
    input: ruleSchema.extend({ id: z.string().min(1).max(80) }),
    permission: 'manage',
    run(rule, { write }) {
      const worded =
        startingRules.some(({ id }) => id === rule.id) || Object.values(rule.reason).some((text) => text.trim());
      if (!worded) throw new Refusal('counter.ruleWithoutReason');
      return write((tx) => tx.put(ruleKind, { ...rule, code: rule.id }));
    },
  }),

  /** A starting rule goes back to how it was shipped. */
  removeRule: operation({
    input: byId,
    permission: 'manage',
    run: ({ id }, { write }) => write((tx) => tx.remove(ruleKind, id)),
  }),
};
