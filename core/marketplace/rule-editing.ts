import { setImmediate as yieldToOthers } from 'node:timers/promises';
import { z } from 'zod';
import { nothing, operation } from '../operation.ts';
import { listing as listingKind, listingRule } from './kinds.ts';
import type { Listing } from './listing.ts';
import { type Flag, type Rule, ruleFields } from './rule.ts';
import { ready, rulesOf, shippedRules } from './rulebook.ts';
import { Screener } from './screener.ts';
import { screen } from './screening.ts';

const TRIED = 2000;
const SHOWN = 30;

/** Only the lists that an admin changed are stored, so the others go on following their language's folder. */
const changedLists = (lists: Rule['words'], shipped: Rule['words'] = {}) =>
  Object.fromEntries(Object.entries(lists).filter(([language, list]) => list !== (shipped[language] ?? '')));

export const ruleEditing = {
  rules: operation({
    input: nothing,
    permission: 'review',
    run: (_, context) =>
      rulesOf(context).map((rule) => ({
        ...ruleFields.parse(rule),
        isStored: context.store.get(listingRule, rule.code) !== undefined,
      })),
  }),

  saveRule: operation({
    input: ruleFields,
    permission: 'review',
    async run(rule, { write, languages }) {
      const shipped = shippedRules(languages).find(({ code }) => code === rule.code);
      const words = changedLists(rule.words, shipped?.words);
      const except = changedLists(rule.except, shipped?.except);
      await write((tx) => tx.put(listingRule, { ...rule, type: shipped?.type ?? 'words', words, except }));
    },
  }),

  /** Deletes an admin's own rule, or puts a shipped one back as it came. */
  removeRule: operation({
    input: z.object({ code: z.string() }),
    permission: 'review',
    run: ({ code }, { write }) => write((tx) => tx.remove(listingRule, code)),
  }),

  /** What a rule, saved or not, would have said of the latest listings, beside what reviewers decided of them. */
  tryRule: operation({
    input: ruleFields,
    permission: 'review',
    background: true,
    async run(rule, context) {
      const { store, progress } = context;
      await screen(context);
      const screener = new Screener(store, [ready({ ...rule, enabled: true })]);
      const rows = store.values<number>('SELECT row FROM listing ORDER BY row DESC LIMIT ?', TRIED);
      const hits: { listing: Listing; flag: Flag }[] = [];
      for (const [done, row] of rows.entries()) {
        if (done % 100 === 0) await yieldToOthers(progress(done, rows.length));
        const flag = screener.flags(row).find(({ code }) => code === rule.code);
        if (flag) hits.push(...store.find(listingKind, 'WHERE row = ?', row).map((listing) => ({ listing, flag })));
      }
      const verdicts = hits.map(({ listing }) => listing.decisions.at(-1)?.verdict);
      const approved = verdicts.filter((verdict) => verdict === 'approved').length;
      const undecided = verdicts.filter((verdict) => !verdict).length;
      const turnedDown = hits.length - approved - undecided;
      return { tried: rows.length, flagged: hits.length, approved, turnedDown, undecided, hits: hits.slice(0, SHOWN) };
    },
  }),
};
