// The list of students. Their fields are sealed, so it is filtered and sorted in memory, in a worker.
import { z } from 'zod';
import { KOREAN } from '../language/language.ts';
import { type Context, operation } from '../operation.ts';
import { memorySearch } from '../search/in-memory.ts';
import { type Status, STATUSES } from './application.ts';
import { type Student, student } from './kinds.ts';
import { nameOf, namesOf } from './profile.ts';
import { remindersFor } from './reminders.ts';

export const FACETS = ['visa', 'school', 'group', 'advisor'] as const;
export type Facet = (typeof FACETS)[number];

export const rosterFilter = z.object({
  query: z.string().max(200).default(''),
  facets: z.partialRecord(z.enum(FACETS), z.string()).default({}),
  status: z.enum(['none', ...STATUSES]).optional(),
  /** Only those with a reminder, the most urgent first. */
  expiring: z.boolean().default(false),
});
export type RosterFilter = z.output<typeof rosterFilter>;

const find = memorySearch<Student>((each) => ({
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

interface Register {
  sorted: Student[];
  facets: Record<Facet, string[]>;
}

const registers = new WeakMap<readonly Student[], Register>();

function registerOf(all: readonly Student[]): Register {
  let register = registers.get(all);
  if (!register) {
    const { compare } = new Intl.Collator(KOREAN, { numeric: true });
    const named = all.map((each) => ({ each, name: nameOf(each) }));
    const valuesOf = (facet: Facet) => [...new Set(all.map((each) => each[facet]))].filter(Boolean).sort(compare);
    register = {
      sorted: named.sort((a, b) => compare(a.name, b.name)).map(({ each }) => each),
      facets: Object.fromEntries(FACETS.map((facet) => [facet, valuesOf(facet)])) as Register['facets'],
    };
    registers.set(all, register);
  }
  return register;
}

/** A student's documents stand where their newest application does. */
function statusesOf({ store }: Context): Map<string, Status> {
  const newest = store.sql<{ student: string; status: Status }>(
    'SELECT student, status, max(created_at) FROM student_application GROUP BY student',
  );
  return new Map(newest.all().map((row) => [row.student, row.status]));
}

function select({ query, facets, status, expiring }: RosterFilter, context: Context) {
  const { desk, store, today } = context;
  const register = registerOf(store.all(student));
  const statuses = statusesOf(context);
  const statusOf = ({ id }: Student) => statuses.get(id) ?? ('none' as const);
  let chosen = register.sorted.filter(
    (each) =>
      FACETS.every((facet) => !facets[facet] || each[facet] === facets[facet]) &&
      (!status || statusOf(each) === status),
  );
  if (query.trim()) {
    const { matches, similar } = find(desk, chosen, query, { language: KOREAN, limit: 1000 });
    chosen = (matches.length > 0 ? matches : similar).map(({ record }) => record);
  }
  const due = chosen.flatMap((each) =>
    remindersFor(each, today)
      .slice(0, 1)
      .map(({ daysLeft }) => ({ each, daysLeft })),
  );
  if (expiring) chosen = due.sort((a, b) => a.daysLeft - b.daysLeft).map(({ each }) => each);
  return { register, chosen, statusOf, expiring: due.length };
}

export const rosterOperations = {
  list: operation({
    input: rosterFilter.extend({ limit: z.int().min(0).optional() }).prefault({}),
    permission: 'advise',
    background: true,
    run({ limit, ...filter }, context) {
      const { register, chosen, statusOf, expiring } = select(filter, context);
      return {
        all: register.sorted.length,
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
            status: statusOf(each),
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
    run: (filter, context) => select(filter, context).chosen.map(({ id }) => id),
  }),
};
