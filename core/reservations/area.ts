import { z } from 'zod';
import { consent } from '../accounts/consent.ts';
import { area } from '../area.ts';
import { MINUTE } from '../calendar.ts';
import { recordSale } from '../counter/after-sale.ts';
import { contactKind, quoteKind, visitKind } from '../counter/kinds.ts';
import { shop } from '../counter/policy.ts';
import type { Desk } from '../desk.ts';
import { languageCode } from '../language/language.ts';
import { byId, operation } from '../operation.ts';
import { makePdf } from '../pdf/engine.ts';
import { Refusal } from '../refusal.ts';
import { askServer } from '../server/membership.ts';
import { advance, demandsOf, expireWhatIsDue, handOver, Order, pay, refund, reserve, Tender } from './booking.ts';
import { judge } from './capacity.ts';
import { closingOperations } from './closing.ts';
import { itemOperations } from './items.ts';
import { closingKind, itemKind, movementKind, paymentKind, reservationKind } from './kinds.ts';
import { serverRules } from './server-rules.ts';
import { wentThrough } from './states.ts';
import { viewOf, viewOperations } from './views.ts';

/** Each side expires what it confirmed, by its own clock. */
export async function expireOnTime(desk: Desk): Promise<void> {
  const { store } = desk;
  await expireWhatIsDue(store);
  if (store.count(reservationKind, `WHERE open AND state = 'awaiting'`) > 0)
    await askServer(desk, 'SELECT changgu.expire_holds()');
}

const Customer = z.object({ name: z.string().trim().min(1).max(120), reach: z.string().max(120), consent });

export const reservations = area({
  name: 'reservations',
  // In the order that the server needs them: an item, its stock, then what is reserved of it.
  kinds: [itemKind, movementKind, reservationKind, paymentKind, closingKind],
  server: serverRules,
  sample: async (context) => (await import('./sample.ts')).addSampleReservations(context),
  start: (desk) => desk.every(MINUTE, () => expireOnTime(desk)),

  operations: {
    ...itemOperations,
    ...viewOperations,
    ...closingOperations,

    /** What an order would cost now, and the first item that this desk believes to be short. */
    estimate: operation({
      input: Order.pick({ lines: true }),
      permission: 'serve',
      run: ({ lines }, { store }) => judge(demandsOf(store, lines)),
    }),

    reserve: operation({
      input: Order.omit({ contact: true, quotedPrice: true }).extend({ customer: Customer.optional() }),
      permission: 'serve',
      run: ({ customer, ...order }, context) =>
        context.write((tx) => {
          const { store, person, today } = context;
          const quote = order.quote === null ? undefined : store.require(quoteKind, order.quote);
          let contact = (quote && store.get(visitKind, quote.visitId)?.contactId) ?? null;
          const isNew = !store.get(reservationKind, order.key);
          if (isNew && quote && quote.validUntil < today) {
            throw new Refusal('reservations.quoteExpired', { date: quote.validUntil });
          }
          if (customer && isNew) contact = tx.put(contactKind, customer).id;
          return viewOf(
            store,
            reserve(tx, { ...order, contact, quotedPrice: Math.max(0, quote?.figures.today ?? 0) }, person),
            today,
          );
        }),
    }),

    pay: operation({
      input: byId.extend({ tender: Tender }),
      permission: 'serve',
      run: ({ id, tender }, { write, person }) => write((tx) => void pay(tx, id, tender, person)),
    }),

    /** With `cancel`, a paid reservation is called off in the same step. */
    refund: operation({
      input: byId.extend({ tender: Tender, cancel: z.boolean().default(false) }),
      permission: 'manage',
      run: ({ id, tender, cancel }, { write, person }) =>
        write((tx) => {
          if (cancel) advance(tx, id, 'refunded', person);
          refund(tx, id, tender, person);
        }),
    }),

    /** A rental's deposit, or what was paid beyond a phone's price. Unlike a refund, it needs no manager. */
    giveBack: operation({
      input: byId.extend({ tender: Tender }),
      permission: 'serve',
      run: ({ id, tender }, { write, store, person }) =>
        write((tx) => {
          if (!wentThrough(store.require(reservationKind, id))) throw new Refusal('common.notAllowed');
          refund(tx, id, tender, person);
        }),
    }),

    /** Takes the balance, if any is given, and hands over. A quoted phone's follow-ups count from today. */
    handOver: operation({
      input: byId.extend({ tender: Tender.optional(), imeis: z.array(z.string().max(40)).max(1000).default([]) }),
      permission: 'serve',
      run: ({ id, tender, imeis }, { write, person, store, today }) =>
        write((tx) => {
          if (tender) pay(tx, id, tender, person);
          handOver(tx, id, imeis, person);
          const quote = store.get(quoteKind, store.require(reservationKind, id).quote ?? '');
          if (quote) recordSale(tx, quote, today);
        }),
    }),

    /** The steps that move no money. A paid reservation that is called off shows as a refund to make. */
    advance: operation({
      input: byId.extend({ state: z.enum(['paymentFailed', 'cancelled', 'refunded', 'returned']) }),
      permission: 'serve',
      run: ({ id, state }, { write, person }) => write((tx) => void advance(tx, id, state, person)),
    }),

    receipt: operation({
      input: byId.extend({ language: languageCode.optional() }),
      permission: 'serve',
      background: true,
      async run({ id, language }, { store, languages, now, today }) {
        const { receipt } = await import('./receipt.ts');
        const view = viewOf(store, store.require(reservationKind, id), today);
        const payments = store.find(paymentKind, 'WHERE reservation = ?', id).sort((a, b) => a.at - b.at);
        const document = receipt(view, payments, store.setting(shop), now, languages, language ?? view.language);
        return { name: `${document.title} ${view.code}`, bytes: await makePdf(document, languages) };
      },
    }),
  },
});
