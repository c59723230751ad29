import { z } from 'zod';
import { addDays, day, dayInSeoul, instantInSeoul, timeInSeoul } from '../calendar.ts';
import { LAST_RESORT, languageCode } from '../language/language.ts';
import { type Context, type NamedFile, nothing, operation } from '../operation.ts';
import { KEY_SEPARATOR } from '../store/kind.ts';
import { recordDeed } from './audit.ts';
import { account, audit, AUDIT_ACTIONS } from './kinds.ts';
import { actorOf, subjectOf, SUBJECTS } from './trail-words.ts';

const IDS_SHOWN = 3;

const filter = z.object({
  from: day.optional(),
  to: day.optional(),
  person: z.string().optional(),
  desk: z.string().optional(),
  action: z.enum(AUDIT_ACTIONS).optional(),
  subject: z.enum(SUBJECTS).optional(),
  record: z.string().optional(),
});
export type TrailFilter = z.output<typeof filter>;

/** Newest first. The server lets a desk without the area `admin` hold its own part only. */
function readTrail({ store }: Context, { from, to, subject, record, ...exact }: TrailFilter, limit = -1) {
  const kinds = ['desk', ...store.kinds.keys()].filter((kind) => subjectOf({ kind }) === subject);
  const conditions = Object.entries({
    'at >= ?': from && instantInSeoul(from),
    'at < ?': to && instantInSeoul(addDays(to, 1)),
    'person = ?': exact.person,
    'desk = ?': exact.desk,
    'action = ?': exact.action,
    'kind IN (SELECT value FROM json_each(?))': subject && JSON.stringify(kinds),
    [`instr(data -> 'records', json_quote(?))`]: record,
  }).filter(([, value]) => value);
  const where = ['TRUE', ...conditions.map(([condition]) => condition)].join(' AND ');
  const names = new Map(store.all(account).map(({ id, name }) => [id, name]));
  const spell = (id: string) => names.get(id) ?? id.replaceAll(KEY_SEPARATOR, '/');
  return store
    .find(audit, `WHERE ${where} ORDER BY at DESC, row DESC LIMIT ?`, ...conditions.map(([, value]) => value), limit)
    .map((entry) => ({
      ...entry,
      name: names.get(entry.person) ?? null,
      subject: subjectOf(entry),
      about: entry.records.slice(0, IDS_SHOWN).map(spell).join(', '),
    }));
}

export const trailOperations = {
  trail: operation({
    input: filter.extend({ limit: z.int().min(1).max(10_000).default(200) }),
    permission: 'own',
    background: true,
    run: ({ limit, ...wanted }, context) => readTrail(context, wanted, limit),
  }),

  /** What the trail can be filtered by. */
  trailChoices: operation({
    input: nothing,
    permission: 'own',
    run(_, { store }) {
      const people = store.all(account);
      const desks = new Set(people.flatMap(({ desk }) => desk || []));
      return {
        people: people.map(({ id, name }) => ({ id, name })),
        desks: [...desks].sort(),
      };
    },
  }),

  exportTrail: operation({
    input: filter.extend({ language: languageCode.default(LAST_RESORT) }),
    permission: 'own',
    background: true,
    async run({ language, ...wanted }, context): Promise<NamedFile> {
      const { writeCsv } = await import('../sheets/write.ts');
      const t = context.languages.t(language, 'accounts');
      const columns = ['when', 'who', 'desk', 'action', 'kind', 'count', 'records'] as const;
      const rows = readTrail(context, wanted).map((entry) => [
        `${dayInSeoul(entry.at)} ${timeInSeoul(entry.at)}`,
        actorOf(entry, t),
        entry.desk,
        t(`actions.${entry.action}`),
        entry.kind,
        entry.count,
        entry.records.join(' ').replaceAll(KEY_SEPARATOR, '/'),
      ]);
      await context.write((tx) => recordDeed(tx, 'export', audit.name));
      const bytes = writeCsv([columns.map((each) => t(`trail.${each}`)), ...rows]);
      return { name: `audit-${context.today}.csv`, bytes };
    },
  }),
};
