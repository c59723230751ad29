// The list of students. Their fields are sealed, so it is filtered and sorted in memory, in a worker.
import { z } from 'zod';
import { recordAccess } from '../accounts/audit.ts';
import { WHOLE_LIST } from '../accounts/trail-words.ts';
import type { Day } from '../calendar.ts';
import { KOREAN } from '../language/language.ts';
import { type Context, operation } from '../operation.ts';
import { memoryIndex } from '../search/memory-index.ts';
import { type Status, STATUSES } from './application.ts';
import { type Student, student } from './kinds.ts';
import { nameOf, namesOf } from './profile.ts';
import { remindersFor } from './reminders.ts';

const FACETS = ['visa', 'school', 'group', 'advisor'] as const;
export type Facet = (typeof FACETS)[number];

const rosterFilter = z.object({
  query: z.string().max(200).default(''),
  facets: z.partialRecord(z.enum(FACETS), z.string()).default({}),
  status: z.enum(['none', ...STATUSES]).optional(),
  /** Only those with a reminder, the most urgent first. */
  expiring: z.boolean().default(false),
});
export type RosterFilter = z.output<typeof rosterFilter>;

const find = memoryIndex(student, (each) => ({
  title: namesOf(each).join(' '),
  body: [
    each.studentNumber,
    each.phone,
    each.email,
    each.nationality,
    each.major,
    ...FACETS.map((facet) => each[facet]),
  ].join(' '),
}));

/** A search is for finding someone. A whole class is chosen by its facets, which have no limit. */
const MOST_MATCHES = 200;
const MOST_SIMILAR = 20;

/** What every list starts from. It is worked out again when a student changes, or the day does. */
interface Register {
  today: Day;
  byName: Student[];
  /** Those with a reminder, the most urgent first. */
  byUrgency: Student[];
  facets: Record<Facet, string[]>;
}

function byUrgency(students: Student[], today: Day): Student[] {
  return students
    .flatMap((each) =>
      remindersFor(each, today)
        .slice(0, 1)
        .map(({ daysLeft }) => ({ each, daysLeft })),
    )
    .sort((a, b) => a.daysLeft - b.daysLeft)
    .map(({ each }) => each);
}

const registers = new WeakMap<readonly Student[], Register>();

function registerOf(all: readonly Student[], today: Day): Register {
  const known = registers.get(all);
  if (known?.today === today) return known;
  const { compare } = new Intl.Collator(KOREAN, { numeric: true });
  const byName = all
    .map((each) => ({ each, name: nameOf(each) }))
    .sort((a, b) => compare(a.name, b.name))
    .map(({ each }) => each);
  const valuesOf = (facet: Facet) => [...new Set(all.map((each) => each[facet]))].filter(Boolean).sort(compare);
  const register = {
    today,
    byName,
    byUrgency: byUrgency(byName, today),
    facets: Object.fromEntries(FACETS.map((facet) => [facet, valuesOf(facet)])) as Register['facets'],
  };
  registers.set(all, register);
  return register;
}

/** A student's documents stand where their newest application does. */
function statusOf({ store }: Context, { id }: Student): Status | 'none' {
  return (
    store.value<Status>(
      'SELECT status FROM student_application WHERE student = ? ORDER BY created_at DESC LIMIT 1',
      id,
    ) ?? 'none'
  );
}

/** Those who hold every term or, if nobody does, those who come close. */
async function lookFor(query: string, keep: (each: Student) => boolean, { desk }: Context): Promise<Student[]> {
  const options = { language: KOREAN, limit: MOST_MATCHES, keep };
  const exact = await find(desk, query, { ...options, matchesOnly: true });
  if (exact.matches.length > 0) return exact.matches;
  const { matches, similar } = await find(desk, query, { ...options, limit: MOST_SIMILAR });
  return matches.length > 0 ? matches : similar;
}

async function select({ query, facets, status, expiring }: RosterFilter, context: Context) {
  const narrowing = FACETS.filter((facet) => facets[facet]);
  const keep = (each: Student) =>
    narrowing.every((facet) => each[facet] === facets[facet]) && (!status || statusOf(context, each) === status);
  const found = query.trim() ? await lookFor(query, keep, context) : undefined;
  const register = registerOf(context.store.all(student), context.today);
  const chosen = found ?? (narrowing.length > 0 || status ? register.byName.filter(keep) : register.byName);
  const due = chosen === register.byName ? register.byUrgency : byUrgency(chosen, context.today);
  return { register, chosen: expiring ? due : chosen, expiring: due.length };
}

export const rosterOperations = {
  list: operation({
    input: rosterFilter.extend({ limit: z.int().min(0).optional() }).prefault({}),
    permission: 'advise',
    background: true,
    async run({ limit, ...filter }, context) {
      await recordAccess(context, 'view', student, WHOLE_LIST);
      const { register, chosen, expiring } = await select(filter, context);
      return {
        all: register.byName.length,
        found: chosen.length,
        expiring,
        facets: register.facets,
        rows: chosen.slice(0, limit).map((each) => {
          const { id, nationality, visa, visaExpiry, school, group, advisor } = each;
          const [name = '', ...otherNames] = namesOf(each);
          const reminders = remindersFor(each, context.today);
          return {
            id,
            name,
            otherNames,
            nationality,
            visa,
            visaExpiry,
            school,
            group,
            advisor,
            status: statusOf(context, each),
            reminders,
          };
        }),
      };
    },
  }),

  /** Everyone that a filter finds, for work on a whole class. */
  ids: operation({
    input: rosterFilter,
    permission: 'advise',
    background: true,
    run: async (filter, context) => (await select(filter, context)).chosen.map(({ id }) => id),
  }),
};
