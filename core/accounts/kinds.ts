import { z } from 'zod';
import { ROLES } from '../permissions.ts';
import { kind } from '../store/kind.ts';

/** The desk's name on the server, which the server itself fills in. Empty while the desk is alone. */
const desk = z.string();

const OWN_OR_ADMIN = { read: `changgu.has_area('admin') OR desk = changgu.caller()`, permanent: true };

/** What a desk tells the server of one of its people. Passwords and keys never leave the desk. */
export const account = kind({
  name: 'account',
  quiet: true,
  area: 'all',
  schema: z.object({
    desk,
    name: z.string(),
    roles: z.array(z.enum(ROLES)),
    /** By an owner of their own desk. */
    disabled: z.boolean(),
    /** By an admin desk; their own desk cannot undo it. */
    barred: z.boolean(),
  }),
  personal: ['name'],
  server: OWN_OR_ADMIN,
});

export const AUDIT_ACTIONS = [
  'create',
  'update',
  'delete',
  'view',
  'print',
  'export',
  'erase',
  'failedSignIn',
  'password',
  'recoveryKey',
  'backup',
  'restore',
] as const;
export type AuditAction = (typeof AUDIT_ACTIONS)[number];

/** One deed, over one or many records. It holds ids, never values. */
export const audit = kind({
  name: 'audit',
  quiet: true,
  area: 'all',
  merge: 'append',
  schema: z.object({
    at: z.number(),
    desk,
    person: z.string(),
    action: z.enum(AUDIT_ACTIONS),
    kind: z.string(),
    count: z.int(),
    records: z.array(z.string()),
  }),
  columns: ['at', 'desk', 'person', 'action', 'kind', 'count', { record: `data ->> '$.records[0]'` }],
  indexes: ['(at)', '(record, at)'],
  server: { ...OWN_OR_ADMIN, unordered: true },
});

/** The permanent marker that a person was erased. */
export const erasure = kind({
  name: 'erasure',
  area: 'all',
  merge: 'append',
  schema: z.object({ kind: z.string(), record: z.string() }),
  key: ['kind', 'record'],
  server: {
    read: `has_table_privilege(session_user, to_regclass(format('public.%I', kind)), 'SELECT')`,
    permanent: true,
  },
});
export type Erasure = z.output<typeof erasure.schema>;

/** How long people of a kind are kept. It is shared, since an erasure at one desk is an erasure at all of them. */
export const retention = kind({
  name: 'retention',
  area: 'all',
  schema: z.object({ kind: z.string(), days: z.int().min(1).max(3650) }),
  key: ['kind'],
  server: { permanent: true },
});
