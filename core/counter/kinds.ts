import { z } from 'zod';
import { consent } from '../accounts/consent.ts';
import { day, instantInSeoul } from '../calendar.ts';
import { searchIndex } from '../search/search-index.ts';
import { kind } from '../store/kind.ts';
import { followUpReasons } from './follow-ups.ts';
import { type Quote, quoteSchema } from './quote.ts';
import { visitSchema } from './visit.ts';

export const contactSchema = z.object({
  name: z.string().trim().min(1).max(120),
  reach: z.string().trim().max(120),
  consent,
});

/** Someone who agreed to be reached. A name is one field, as on their card. */
export const contactKind = kind({
  name: 'contact',
  area: 'counter',
  schema: contactSchema,
  personal: ['name', 'reach'],
  person: { nameOf: ({ name }) => name, retention: { days: 30, automatic: true } },
});

export const visitKind = kind({
  name: 'visit',
  area: 'counter',
  schema: visitSchema,
  personal: ['note'],
  columns: ['openedAt', 'status', 'language', 'contactId', 'quoteId'],
  indexes: ['(status, opened_at)', '(opened_at, language, quote_id)', '(contact_id)'],
  belongsTo: {
    kind: contactKind.name,
    field: 'contactId',
    kept: true,
    neededUntil({ quoteId }, store): number | undefined {
      const quote = store.get(quoteKind, quoteId ?? '');
      return quote && instantInSeoul(quote.validUntil, '23:59');
    },
  },
});

export const quoteIndex = searchIndex<Quote>({
  name: 'quote',
  permission: 'serve',
  // Numbers are found through their own index: as words, they would make the vocabulary as long as the table.
  texts: ({ offer }) => [{ title: [offer.model, offer.storage, offer.carrier, offer.plan].join(' ') }],
  version: 2,
});

export const quoteKind = kind({
  name: 'quote',
  area: 'counter',
  schema: quoteSchema,
  merge: 'append',
  columns: ['issuedAt', 'visitId', { code: `substr(data ->> 'number', 8)` }, 'number'],
  indexes: ['(issued_at, id)', '(visit_id)', '(code)', '(number)'],
  derived: [quoteIndex],
});

/** A quote that the customer went on to sign. */
export const saleKind = kind({
  name: 'sale',
  area: 'counter',
  schema: z.object({ quoteId: z.string(), activation: day }),
  key: ['quoteId'],
});

export const followUpKind = kind({
  name: 'follow_up',
  area: 'counter',
  schema: z.object({
    quoteId: z.string(),
    reason: z.enum(followUpReasons),
    subject: z.string(),
    on: day,
    due: day,
    doneOn: day.nullable().default(null),
    contactId: z.string().nullable(),
  }),
  key: ['quoteId', 'reason', 'subject'],
  columns: ['quoteId', 'due', 'doneOn', 'contactId'],
  indexes: ['(done_on, due)', '(quote_id)', '(contact_id)'],
  belongsTo: {
    kind: contactKind.name,
    field: 'contactId',
    kept: true,
    neededUntil: ({ on, doneOn }) => instantInSeoul(doneOn ?? on),
  },
});
