import { z } from 'zod';
import { recordAccess } from '../accounts/audit.ts';
import type { Desk } from '../desk.ts';
import { languageCode } from '../language/language.ts';
import { byId, operation } from '../operation.ts';
import { makePdf } from '../pdf/engine.ts';
import { memoryIndex } from '../search/memory-index.ts';
import type { SearchOptions } from '../search/tiers.ts';
import type { Row } from '../store/kind.ts';
import type { Store } from '../store/store.ts';
import { quoteFrom, saySame } from './issuing.ts';
import { contactKind, quoteIndex, quoteKind, saleKind, visitKind } from './kinds.ts';
import type { Quote } from './quote.ts';
import { Bilingual } from './sheets/bilingual.ts';
import { quoteSheet } from './sheets/quote-sheet.ts';

const quotesPerPage = 50;

const findContacts = memoryIndex(contactKind, ({ name, reach }) => ({ title: name, body: reach }));

async function quotesOfContacts(desk: Desk, query: string, options: SearchOptions): Promise<Row<Quote>[]> {
  const { matches } = await findContacts(desk, query, options);
  return matches.flatMap(({ id }) =>
    desk.store.find(quoteKind, 'WHERE visit_id IN (SELECT id FROM visit WHERE contact_id = ?)', id),
  );
}

/** By number or its beginning, by the code alone, by the customer if they left a name, or by what was quoted. */
async function searchQuotes(desk: Desk, query: string, language: string): Promise<Row<Quote>[]> {
  const { store } = desk;
  const typed = query.trim().toUpperCase();
  const newest = `ORDER BY issued_at DESC LIMIT ${quotesPerPage}`;
  const byNumber = /^\d{6}(-\w*)?$/.test(typed)
    ? store.find(quoteKind, `WHERE number >= ? AND number < ? ${newest}`, typed, `${typed}~`)
    : store.find(quoteKind, 'WHERE code = ?', typed);
  if (byNumber.length > 0) return byNumber;

  const options = { language, limit: quotesPerPage, matchesOnly: true };
  const byContact = await quotesOfContacts(desk, query, options);
  const byOffer = quoteIndex.search(desk, query, options).matches.flatMap(({ id }) => store.get(quoteKind, id) ?? []);
  const partOfCode = `WHERE code > ? AND code < ? LIMIT ${quotesPerPage}`;
  const byCode = typed.length >= 3 ? store.find(quoteKind, partOfCode, typed, `${typed}~`) : [];
  const found = [...byContact, ...byOffer.sort((a, b) => b.issuedAt - a.issuedAt), ...byCode];
  return [...new Map(found.map((quote) => [quote.id, quote])).values()];
}

export function contactOf(store: Store, { visitId }: Pick<Quote, 'visitId'>) {
  const contactId = store.value<string | null>('SELECT contact_id FROM visit WHERE id = ?', visitId);
  return contactId ? store.get(contactKind, contactId) : undefined;
}

export const quoteOperations = {
  issue: operation({
    input: byId,
    permission: 'serve',
    background: true,
    async run({ id }, context) {
      const { store, languages, write } = context;
      const fresh = quoteKind.schema.parse(quoteFrom(store.require(visitKind, id), context));
      // A quote can never be corrected, so one that cannot be printed, as for an emoji in a promise, is refused now.
      await makePdf(quoteSheet(fresh, new Bilingual(languages, fresh.language)), languages);
      return write((tx) => {
        const latest = store.get(quoteKind, store.require(visitKind, id).quoteId ?? '');
        const quote = latest && saySame(latest, fresh) ? latest : tx.put(quoteKind, fresh);
        tx.patch(visitKind, id, { quoteId: quote.id, step: 'issued' });
        return quote;
      });
    },
  }),

  quote: operation({
    input: byId,
    permission: 'serve',
    run: ({ id }, { store }) => ({
      ...store.require(quoteKind, id),
      soldOn: store.get(saleKind, id)?.activation ?? null,
    }),
  }),

  /** A page of quotes, newest first. `after` is the last quote of the page before. */
  quotes: operation({
    input: z.object({
      query: z.string().max(200).default(''),
      language: languageCode,
      limit: z.int().min(1).max(quotesPerPage).default(quotesPerPage),
      after: z.object({ issuedAt: z.number(), id: z.string() }).default({ issuedAt: Number.MAX_SAFE_INTEGER, id: '' }),
    }),
    permission: 'serve',
    async run({ query, language, after, limit }, context) {
      const { desk, store } = context;
      const older = `WHERE (issued_at, id) < (?, ?) ORDER BY issued_at DESC, id DESC LIMIT ?`;
      const quotes = query.trim()
        ? (await searchQuotes(desk, query, language)).slice(0, limit)
        : store.find(quoteKind, older, after.issuedAt, after.id, limit);
      const contacts = quotes.map((quote) => contactOf(store, quote));
      const rows = quotes.map(({ id, number, issuedAt, validUntil, language, offer, figures }, index) => ({
        id,
        number,
        issuedAt,
        validUntil,
        language,
        offer,
        monthlyTotal: figures.monthlyTotal,
        customer: contacts[index]?.name ?? '',
        sold: store.get(saleKind, id) !== undefined,
      }));
      await recordAccess(
        context,
        'view',
        contactKind,
        contacts.flatMap((contact) => contact?.id ?? []),
      );
      return { rows, more: !query.trim() && rows.length === limit };
    },
  }),
};
