import { z } from 'zod';
import { recordAccess } from '../accounts/audit.ts';
import { addDays, type Day, day } from '../calendar.ts';
import { byId, nothing, operation } from '../operation.ts';
import type { Row } from '../store/kind.ts';
import type { Transaction } from '../store/transaction.ts';
import { keyDates } from './follow-ups.ts';
import { contactKind, followUpKind, quoteKind, saleKind } from './kinds.ts';
import { figuresOf } from './pricing/figures.ts';
import type { Quote } from './quote.ts';
import { contactOf } from './quotes.ts';

const daysAhead = 30;
const listed = 300;

function forgetSale(tx: Transaction, quoteId: string): void {
  for (const { id } of tx.store.find(followUpKind, 'WHERE quote_id = ?', quoteId)) tx.remove(followUpKind, id);
  tx.remove(saleKind, quoteId);
}

/** Follow-ups count from the day the line really started. */
export function recordSale(tx: Transaction, quote: Row<Quote>, activation: Day): void {
  if (tx.store.get(saleKind, quote.id)?.activation === activation) return;
  const deal = { ...quote.deal, activation };
  const contactId = contactOf(tx.store, quote)?.id ?? null;
  forgetSale(tx, quote.id);
  tx.put(saleKind, { quoteId: quote.id, activation });
  for (const date of keyDates({ ...quote, deal, figures: figuresOf(deal, quote.terms) })) {
    tx.put(followUpKind, { ...date, quoteId: quote.id, contactId });
  }
}

export const afterSaleOperations = {
  /** With no activation day, the sale is taken back. */
  setSold: operation({
    input: byId.extend({ activation: day.nullable() }),
    permission: 'serve',
    run: ({ id, activation }, { write, store }) =>
      write((tx) => (activation ? recordSale(tx, store.require(quoteKind, id), activation) : forgetSale(tx, id))),
  }),

  /** Those that are due or soon will be, oldest first. */
  followUps: operation({
    input: nothing,
    permission: 'serve',
    async run(_, context) {
      const { store, today } = context;
      const open = store.find(
        followUpKind,
        'WHERE done_on IS NULL AND due <= ? ORDER BY due LIMIT ?',
        addDays(today, daysAhead),
        listed,
      );
      const rows = open.flatMap((followUp) => {
        const quote = store.get(quoteKind, followUp.quoteId);
        const contact = store.get(contactKind, followUp.contactId ?? '');
        if (!quote) return [];
        const { number, language, offer } = quote;
        return [
          {
            ...followUp,
            number,
            language,
            offer,
            contact: contact && { id: contact.id, name: contact.name, reach: contact.reach },
          },
        ];
      });
      await recordAccess(context, 'view', contactKind, [...new Set(rows.flatMap(({ contact }) => contact?.id ?? []))]);
      return rows;
    },
  }),

  followUpsDue: operation({
    input: nothing,
    permission: 'serve',
    run: (_, { store, today }) => store.count(followUpKind, 'WHERE done_on IS NULL AND due <= ?', today),
  }),

  setFollowUpDone: operation({
    input: byId.extend({ done: z.boolean() }),
    permission: 'serve',
    run: ({ id, done }, { write, today }) => write((tx) => tx.patch(followUpKind, id, { doneOn: done ? today : null })),
  }),
};
