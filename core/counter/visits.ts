import { z } from 'zod';
import { recordAccess } from '../accounts/audit.ts';
import { addDays, DAY, day, instantInSeoul } from '../calendar.ts';
import { languageCode } from '../language/language.ts';
import { byId, nothing, operation } from '../operation.ts';
import { memorySearch } from '../search/in-memory.ts';
import type { Row } from '../store/kind.ts';
import type { Store } from '../store/store.ts';
import type { Transaction } from '../store/transaction.ts';
import { contactKind, contactSchema, followUpKind, quoteKind, visitKind } from './kinds.ts';
import { shop } from './policy.ts';
import { consultationSchema, forAFriend, takesNote, type Visit, visitStatuses } from './visit.ts';

const parkedDays = 30;
const listed = 200;

function setStatus(tx: Transaction, id: string, status: Visit['status']) {
  return tx.patch(visitKind, id, { status, ...(status === 'closed' && { note: '' }) });
}

export async function closeForgottenVisits(store: Store): Promise<void> {
  const forgotten = "SELECT id FROM visit WHERE status IN ('open', 'parked') AND changed_at < ? LIMIT 200";
  const ids = store.values<string>(forgotten, store.clock() - parkedDays * DAY);
  if (ids.length > 0) await store.write((tx) => ids.forEach((id) => setStatus(tx, id, 'closed')));
}

const findVisits = memorySearch<Row<Visit>>(({ note, proposals, situation }) => ({
  title: note,
  body: [situation.visa, ...proposals.map(({ offer }) => `${offer.model} ${offer.carrier} ${offer.plan}`)].join(' '),
}));

/** One whose customer left a name goes by that name. */
function unfinishedVisits(store: Store): Row<Visit>[] {
  return store
    .find(visitKind, "WHERE status IN ('open', 'parked') ORDER BY opened_at DESC LIMIT ?", listed)
    .map((visit) => ({ ...visit, note: store.get(contactKind, visit.contactId ?? '')?.name ?? visit.note }));
}

export const visitOperations = {
  openVisit: operation({
    input: nothing,
    permission: 'serve',
    run: (_, { write, store, now }) =>
      write((tx) => tx.put(visitKind, { openedAt: now, promises: { usual: store.setting(shop).promises, other: '' } })),
  }),

  copyVisit: operation({
    input: byId,
    permission: 'serve',
    run: ({ id }, { write, store, now }) =>
      write((tx) => tx.put(visitKind, forAFriend(store.require(visitKind, id), now))),
  }),

  visit: operation({
    input: byId,
    permission: 'serve',
    async run({ id }, context) {
      const visit = context.store.require(visitKind, id);
      if (visit.note) await recordAccess(context, 'view', visitKind, id);
      return visit;
    },
  }),

  /** `changed` names the fields to store, so that what another desk did to the others stays. */
  saveVisit: operation({
    input: consultationSchema.extend({ ...byId.shape, changed: z.array(z.string()).optional() }),
    permission: 'serve',
    async run({ id, changed, ...consultation }, { write, store }) {
      const changes = Object.fromEntries(
        Object.entries(consultation).filter(([field]) => changed?.includes(field) ?? true),
      );
      await write((tx) =>
        tx.patch(visitKind, id, { ...changes, ...(!takesNote(store.require(visitKind, id)) && { note: '' }) }),
      );
    },
  }),

  setVisitStatus: operation({
    input: byId.extend({ status: z.enum(visitStatuses) }),
    permission: 'serve',
    run: ({ id, status }, { write }) => write((tx) => setStatus(tx, id, status)),
  }),

  /** Open and parked visits, newest first. */
  visits: operation({
    input: z.object({ query: z.string().max(200), language: languageCode }),
    permission: 'serve',
    async run({ query, language }, context) {
      const all = unfinishedVisits(context.store);
      const found = query.trim() ? findVisits(context.desk, all, query, { language, limit: listed }) : undefined;
      const visits = found ? [...found.matches, ...found.similar].map(({ record }) => record) : all;
      await recordAccess(
        context,
        'view',
        visitKind,
        visits.filter(({ note }) => note).map(({ id }) => id),
      );
      await recordAccess(
        context,
        'view',
        contactKind,
        visits.flatMap(({ contactId }) => contactId ?? []),
      );
      return visits.map(({ id, openedAt, status, step, language, note, proposals, chosen }) => {
        return { id, openedAt, status, step, language, note, offer: proposals[chosen]?.offer };
      });
    },
  }),

  visitsByLanguage: operation({
    input: z.object({ from: day, until: day }),
    permission: 'manage',
    run: ({ from, until }, { store }) =>
      store
        .sql<{ language: string; visits: number; quoted: number }>(
          `SELECT language, count(*) AS visits, count(quote_id) AS quoted FROM visit
           WHERE opened_at >= ? AND opened_at < ? AND language IS NOT NULL GROUP BY language ORDER BY visits DESC`,
        )
        .all(instantInSeoul(from), instantInSeoul(addDays(until, 1))),
  }),

  contactOfVisit: operation({
    input: byId,
    permission: 'serve',
    async run({ id }, context) {
      const contactId = context.store.get(visitKind, id)?.contactId;
      const contact = contactId ? context.store.get(contactKind, contactId) : undefined;
      if (contact) await recordAccess(context, 'view', contactKind, contact.id);
      return contact ?? null;
    },
  }),

  saveContact: operation({
    input: contactSchema.extend({ visitId: z.string() }),
    permission: 'serve',
    run: ({ visitId, ...fields }, { write, store }) =>
      write((tx) => {
        const known = store.get(contactKind, store.require(visitKind, visitId).contactId ?? '');
        const contact = tx.put(contactKind, { ...fields, id: known?.id });
        tx.patch(visitKind, visitId, { contactId: contact.id, note: '' });
        for (const quote of store.find(quoteKind, 'WHERE visit_id = ?', visitId)) {
          for (const { id } of store.find(followUpKind, 'WHERE quote_id = ?', quote.id)) {
            tx.patch(followUpKind, id, { contactId: contact.id });
          }
        }
        return contact.id;
      }),
  }),
};
