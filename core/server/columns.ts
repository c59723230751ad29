// How the fields of a kind become columns in PostgreSQL.
import { z } from 'zod';
import { columnOf, type Kind } from '../store/kind.ts';

export interface Column {
  field: string;
  /** Quoted. */
  name: string;
  type: string;
  required: boolean;
  /** SQL for its default. */
  fallback?: string;
  check?: string;
}

export const literal = (text: string) => `'${text.replaceAll("'", "''")}'`;
export const quoted = (name: string) => `"${name.replaceAll('"', '""')}"`;
export const tableOf = (kind: Kind) => `public.${quoted(kind.name)}`;

/** For an index on a text that is only ever looked up, never sorted by. It is much cheaper to keep. */
export const BYTEWISE = 'text_pattern_ops';

const WRAPPERS = [z.ZodOptional, z.ZodNullable, z.ZodDefault, z.ZodPrefault, z.ZodCatch, z.ZodReadonly];

/** The schema of a field's value, without what makes it optional or gives it a default. */
export function coreOf(schema: z.core.$ZodType): z.core.$ZodType {
  if (schema instanceof z.ZodPipe) return coreOf(schema.out instanceof z.ZodTransform ? schema.in : schema.out);
  return WRAPPERS.some((wrapper) => schema instanceof wrapper) ? coreOf((schema as z.ZodOptional).unwrap()) : schema;
}

const choicesOf = (core: z.core.$ZodType): unknown[] =>
  core instanceof z.ZodEnum ? core.options : core instanceof z.ZodLiteral ? [...core.values] : [];

function typeOf(core: z.core.$ZodType): string {
  if (core instanceof z.ZodISODate) return 'date';
  if (core instanceof z.core.$ZodString) return 'text';
  if (core instanceof z.ZodNumber) return core.format?.includes('int') ? 'bigint' : 'double precision';
  if (core instanceof z.ZodBoolean) return 'boolean';
  const choices = choicesOf(core);
  if (choices.length === 0) return 'jsonb';
  return choices.every(Number.isInteger)
    ? 'bigint'
    : choices.every((each) => typeof each === 'string')
      ? 'text'
      : 'jsonb';
}

/** Keeps out what no desk could read, so that a website learns of its mistake at once. */
function checkOf(name: string, type: string, core: z.core.$ZodType): string | undefined {
  if (core instanceof z.ZodArray) return `jsonb_typeof(${name}) = 'array'`;
  if (core instanceof z.ZodRecord || core instanceof z.ZodObject) return `jsonb_typeof(${name}) = 'object'`;
  if (type === 'jsonb') return undefined;
  const choices = choicesOf(core).map((each) => literal(String(each)));
  if (choices.length > 0) return `${name} IN (${choices.join(', ')})`;
  if (core instanceof z.ZodNumber && (core.minValue ?? -1) >= 0) return `${name} >= ${core.minValue}`;
  return undefined;
}

function fallbackOf(schema: z.core.$ZodType, type: string): string | undefined {
  const absent = z.safeParse(schema, undefined);
  const value = absent.success
    ? absent.data
    : [null, [], {}].find((empty) => (empty === null || type === 'jsonb') && z.safeParse(schema, empty).success);
  return value == null ? undefined : literal(type === 'jsonb' ? JSON.stringify(value) : String(value));
}

export function columnsOf(kind: Kind): Column[] {
  return Object.entries(kind.schema.shape).map(([field, schema]) => {
    const core = coreOf(schema);
    const name = quoted(columnOf(field));
    const type = typeOf(core);
    const required = [undefined, null].every((none) => {
      const parsed = z.safeParse(schema, none);
      return !parsed.success || parsed.data != null;
    });
    const fallback = kind.server?.defaults?.[field] ?? fallbackOf(schema, type);
    return { field, name, type, required, fallback, check: checkOf(name, type, core) };
  });
}
