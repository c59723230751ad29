// A small domain with one kind of each sort, so that sync is tested apart from the rules of any real area.
import { z } from 'zod';
import { area } from '#core/area.ts';
import { Refusal } from '#core/refusal.ts';
import { kind } from '#core/store/kind.ts';
import { sync } from '#core/sync/area.ts';

const texts = z.record(z.string(), z.string());

const titles = {
  name: 'titles',
  tables: { page_title: 'CREATE TABLE page_title (row INTEGER PRIMARY KEY, title TEXT)' },
  update(store, changes) {
    for (const { row, after } of changes) {
      if (after?.title.en === 'unindexable') throw new Refusal('common.invalid', { field: 'title', detail: '' });
      if (after) store.sql('INSERT OR REPLACE INTO page_title VALUES (?, ?)').run(row, after.title.en ?? null);
      else store.sql('DELETE FROM page_title WHERE row = ?').run(row);
    }
  },
  drift(store, records) {
    const left = new Map(store.sql('SELECT row, title FROM page_title').raw().all());
    const wrong = [...records].filter(
      ([row, { title }]) => ![left.get(row) === (title.en ?? null), left.delete(row)][0],
    );
    return wrong.length + left.size;
  },
};

/** Every desk reads it; editors and websites write it. */
export const page = kind({
  name: 'page',
  area: 'guides',
  key: ['slug'],
  schema: z.object({
    slug: z.string(),
    title: texts,
    body: texts.default({}),
    photo: z.string().optional(),
    archived: z.boolean().default(false),
    editedAt: z.int().default(0),
  }),
  blend: { editedAt: Math.max },
  derived: [titles],
  attachments: ({ photo }) => (photo ? [photo] : []),
  server: {
    read: 'true',
    holds: 'NOT archived',
    site: 'write',
    sql: `ALTER TABLE page DROP CONSTRAINT IF EXISTS decent, ADD CONSTRAINT decent CHECK (title::text !~ 'forbidden')`,
  },
});

export const pupil = kind({
  name: 'pupil',
  area: 'advising',
  schema: z.object({ name: z.string(), school: z.string().default(''), photo: z.string().optional() }),
  personal: ['name'],
  attachments: ({ photo }) => (photo ? [photo] : []),
});

/** The server numbers each ticket, and has only three of them. */
export const ticket = kind({
  name: 'ticket',
  area: 'counter',
  merge: 'strict',
  key: ['key'],
  schema: z.object({ key: z.string(), status: z.string().default('open'), number: z.int().nullable().default(null) }),
  server: {
    sql: `
      CREATE OR REPLACE FUNCTION number_ticket() RETURNS trigger LANGUAGE plpgsql AS $$
        BEGIN
          NEW.number := coalesce(NEW.number, (SELECT count(*) + 1 FROM ticket));
          IF NEW.number > 3 THEN PERFORM changgu.refuse('shop.soldOut', jsonb_build_object('key', NEW.key)); END IF;
          RETURN NEW;
        END $$;
      CREATE OR REPLACE TRIGGER number BEFORE INSERT ON ticket FOR EACH ROW EXECUTE FUNCTION number_ticket()`,
  },
});

export const SHOP = [sync, area({ name: 'shop', operations: {}, kinds: [page, pupil, ticket] })];

/** Adds the verbs of a story to a desk. */
export const acting = (desk) => ({
  ...desk,
  put: (of, fields) => desk.store.write((tx) => tx.put(of, fields)),
  patch: (of, id, changes) => desk.store.write((tx) => tx.patch(of, id, changes)),
  remove: (of, id) => desk.store.write((tx) => tx.remove(of, id)),
  retitle: (slug, title) =>
    desk.store.write((tx) =>
      tx.put(page, { slug, ...desk.store.get(page, slug), title: { ...desk.store.get(page, slug)?.title, ...title } }),
    ),
  title: (slug) => desk.store.get(page, slug)?.title,
  ids: (of) => desk.store.find(of, 'ORDER BY id').map(({ id }) => id),
  async counts() {
    const { pending, refused, conflicts } = await desk.call('sync.status');
    return { pending, refused, conflicts };
  },
  entries: (state) => desk.call('sync.entries', { state }),
  async resolve(...choices) {
    const [{ seq }] = await desk.call('sync.entries', { state: 'conflict' });
    await desk.call('sync.resolve', { ...(await desk.call('sync.entry', { seq })), choices });
  },
});

export const SETTLED = { pending: 0, refused: 0, conflicts: 0 };
