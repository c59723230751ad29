// JSON Resume in and out. What the format lacks travels under the key `changgu`; what Changgu lacks is kept.
import { z } from 'zod';
import { Refusal } from '../../refusal.ts';
import { type Application, applicationSchema } from '../application.ts';
import {
  DAY_DETAILS,
  type Detail,
  DETAILS,
  nameFieldFor,
  nameOf,
  NAMES,
  type Profile,
  profileSchema,
} from '../profile.ts';
import { type Entry, isDated, isList, type Section, SECTION_NAMES, SECTIONS } from '../sections.ts';
import { meansOngoing, readPeriod } from './spellings.ts';

type Json = Record<string, unknown>;

const JSON_LIMITS = { megabytes: 8, nesting: 32, applications: 100 };

const BASICS = { label: 'headline', email: 'email', phone: 'phone', url: 'url', summary: 'summary' } as const;
const LOCATION = ['address', 'city', 'region', 'postalCode', 'countryCode'] as const;
const STANDARD: Detail[] = [...Object.values(BASICS), ...LOCATION];
const EXTENDED = DETAILS.filter((detail) => !STANDARD.includes(detail));

export interface Resume {
  profile: Profile;
  applications: Application[];
}

const badField = (field: string) => new Refusal('students.badResumeField', { field });

function objectAt(value: unknown, path: string): Json {
  if (value === undefined || value === null) return {};
  if (typeof value !== 'object' || Array.isArray(value)) throw badField(path);
  return { ...value };
}

/** Removes a key and gives its value, so that what is left over is what was not understood. */
function take(object: Json, key: string): unknown {
  const found = key in object ? key : Object.keys(object).find((each) => each.toLowerCase() === key.toLowerCase());
  if (found === undefined) return undefined;
  const value = object[found];
  delete object[found];
  return value ?? undefined;
}

/** People write a grade or a postcode as a number. */
const asText = (value: unknown) => (typeof value === 'number' ? String(value) : value);

function asDate(value: unknown, path: string): unknown {
  const text = asText(value);
  if (typeof text !== 'string' || text === '') return text;
  if (meansOngoing(text)) return undefined;
  const period = readPeriod(text);
  if (!period) throw new Refusal('students.badResumeDate', { field: path, value: text.slice(0, 40) });
  return period;
}

function readEntries(section: Section, value: unknown): Entry[] {
  if (value === undefined) return [];
  if (!Array.isArray(value)) throw badField(section);
  return value.map((item, index) => {
    const path = `${section}.${index}`;
    const rest = objectAt(item, path);
    const entry: Entry = {};
    for (const field of SECTIONS[section]) {
      // Before version 1.0 an employer was a `company`.
      const raw =
        take(rest, field.key) ?? (section === 'work' && field.key === 'name' ? take(rest, 'company') : undefined);
      if (raw === undefined) continue;
      const read = isList(field)
        ? [raw].flat().map(asText)
        : isDated(field)
          ? asDate(raw, `${path}.${field.key}`)
          : asText(raw);
      if (read !== undefined) entry[field.key] = read;
    }
    return { ...entry, ...rest };
  });
}

function parseJson(text: string): unknown {
  if (text.length > JSON_LIMITS.megabytes * 2 ** 20)
    throw new Refusal('sheets.tooLarge', { limit: JSON_LIMITS.megabytes });
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch (error) {
    throw new Refusal('students.notJson', { detail: (error as Error).message.slice(0, 120) });
  }
  let level = [json];
  for (let depth = 0; level.length > 0; depth++) {
    if (depth > JSON_LIMITS.nesting) throw new Refusal('students.tooDeep', { limit: JSON_LIMITS.nesting });
    level = level.flatMap((value) => (value && typeof value === 'object' ? Object.values(value) : []));
  }
  return json;
}

function parsed<Value>(schema: z.ZodType<Value>, value: unknown): Value {
  const result = schema.safeParse(value);
  if (!result.success) throw badField(result.error.issues[0]!.path.join('.'));
  return result.data;
}

const withoutEmpty = (object: Json): Json =>
  Object.fromEntries(
    Object.entries(object).filter(([, value]) =>
      typeof value === 'object' && value ? Object.keys(value).length > 0 : value !== '',
    ),
  );

export function readJsonResume(text: string): Resume {
  const json = parseJson(text);
  if (!json || typeof json !== 'object' || Array.isArray(json)) throw new Refusal('students.notResume');
  const root: Json = { ...json };
  const basics = objectAt(take(root, 'basics'), 'basics');
  const location = objectAt(take(basics, 'location'), 'basics.location');
  const extension = objectAt(take(root, 'changgu'), 'changgu');

  const profile: Json = {};
  for (const [key, detail] of Object.entries(BASICS)) profile[detail] = asText(take(basics, key));
  for (const key of LOCATION) profile[key] = asText(take(location, key));
  for (const key of EXTENDED) {
    const value = take(extension, key);
    profile[key] = DAY_DETAILS.includes(key) ? asDate(value, `changgu.${key}`) : asText(value);
  }
  for (const section of SECTION_NAMES)
    profile[section] = readEntries(section, take(section === 'profiles' ? basics : root, section));

  const name = take(basics, 'name');
  if (typeof name === 'string' && name.trim() && !NAMES.some((key) => profile[key] === name))
    profile[nameFieldFor(name)] = name.trim();
  if (!NAMES.some((key) => profile[key])) throw new Refusal('students.notResume');

  const applications = parsed(
    applicationSchema.array().max(JSON_LIMITS.applications),
    take(extension, 'applications') ?? [],
  );
  const others = { basics: keepAll(basics, { location }), changgu: extension };
  return { profile: parsed(profileSchema, { ...profile, unknown: keepAll(root, others) }), applications };
}

/** All of `unknown`, even what is blank, with whatever of `known` holds something. */
const keepAll = (unknown: Json, known: Json): Json => ({ ...unknown, ...withoutEmpty(known) });

export function writeJsonResume({ profile, applications }: Resume): string {
  const { basics: otherBasics, changgu: otherExtension, ...others } = profile.unknown;
  const { location: otherLocation, ...restOfBasics } = objectAt(otherBasics, 'basics');
  const pick = (keys: readonly Detail[]) => Object.fromEntries(keys.map((key) => [key, profile[key]]));
  // The schema has no blank dates or addresses, and the editor leaves them behind.
  const entriesOf = (section: Section) =>
    profile[section].map((entry) =>
      Object.fromEntries(
        Object.entries(entry).filter(
          ([key, value]) => value !== '' || !SECTIONS[section].some((field) => field.key === key),
        ),
      ),
    );
  const basics = keepAll(restOfBasics, {
    name: nameOf(profile),
    ...Object.fromEntries(Object.entries(BASICS).map(([key, detail]) => [key, profile[detail]])),
    location: keepAll(objectAt(otherLocation, 'basics.location'), pick(LOCATION)),
    profiles: entriesOf('profiles'),
  });
  const sections = SECTION_NAMES.filter((section) => section !== 'profiles').map((section) => [
    section,
    entriesOf(section),
  ]);
  const changgu = keepAll(objectAt(otherExtension, 'changgu'), { ...pick(EXTENDED), applications });
  return `${JSON.stringify(keepAll(others, { basics, ...Object.fromEntries(sections), changgu }), null, 2)}\n`;
}
