import { z } from 'zod';
import { addDays, day, dayInSeoul, instantInSeoul, timeInSeoul } from '../calendar.ts';
import { deskId } from '../desk.ts';
import { LAST_RESORT, languageCode } from '../language/language.ts';
import { type Context, type NamedFile, nothing, operation } from '../operation.ts';
import { recordDeed } from './audit.ts';
import { account, audit, AUDIT_ACTIONS } from './kinds.ts';

const filter = z.object({
  from: day.optional(),
  to: day.optional(),
  person: z.string().optional(),
  desk: z.string().optional(),
  action: z.enum(AUDIT_ACTIONS).optional(),
  kind: z.string().optional(),
  record: z.string().optional(),
});
export type TrailFilter = z.output<typeof filter>;

/** Newest first. A desk without the area `admin` shows its own part only. */
export function readTrail({ store, may }: Context, { from, to, record, ...exact }: TrailFilter, limit = -1) {
  const here = store.setting(deskId);
  const conditions = Object.entries({
    'at >= ?': from && instantInSeoul(from),
    'at < ?': to && instantInSeoul(addDays(to, 1)),
    'person = ?': exact.person,
    'desk = ?': may('administer') ? exact.desk : here,
    'action = ?': exact.action,
    'kind = ?': exact.kind,
    [`instr(data -> 'records', json_quote(?))`]: record,
  }).filter(([, value]) => value);
  const where = ['TRUE', ...conditions.map(([condition]) => condition)].join(' AND ');
  const names = new Map(store.all(account).map(({ id, name }) => [id, name]));
  return store
    .find(audit, `WHERE ${where} ORDER BY at DESC, row DESC LIMIT ?`, ...conditions.map(([, value]) => value), limit)
    .map((entry) => ({ ...entry, name: names.get(entry.person) ?? null, isHere: entry.desk === here }));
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
    run: (_, { store }) => ({
      people: store.all(account).map(({ id, name, desk }) => ({ id, name, desk })),
      kinds: [...store.kinds.keys()],
      here: store.setting(deskId),
    }),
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
        entry.name ?? entry.person,
        entry.desk,
        t(`actions.${entry.action}`),
        entry.kind,
        entry.count,
        entry.records.join(' '),
      ]);
      await context.write((tx) => recordDeed(tx, 'export', audit.name));
      return {
        name: `audit-${context.today}.csv`,
        bytes: writeCsv([columns.map((each) => t(`trail.${each}`)), ...rows]),
      };
    },
  }),
};
