// A student's history, under JSON Resume's names. The editor, the workbook, the check and the templates all follow this table.
import { z } from 'zod';
import type students from '#resources/languages/en/students.json';

export type FieldLabel = keyof (typeof students)['field'];

/** What a field is to its entry, which settles how it is typed and where it is printed. */
export type Role = 'title' | 'subtitle' | 'fact' | 'start' | 'end' | 'date' | 'text' | 'bullets' | 'tags' | 'link';

export interface EntryField {
  key: string;
  role: Role;
  label: FieldLabel;
}

const field = (key: string, role: Role, label: FieldLabel): EntryField => ({ key, role, label });

const PERIOD = [field('startDate', 'start', 'startDate'), field('endDate', 'end', 'endDate')];
const POSITION = field('position', 'subtitle', 'position');
const SUMMARY = field('summary', 'text', 'details');
const HIGHLIGHTS = field('highlights', 'bullets', 'highlights');
const KEYWORDS = field('keywords', 'tags', 'keywords');
const DATE = field('date', 'date', 'date');
const LINK = field('url', 'link', 'url');

/** There are no fields for physique, home region, marriage, assets or relatives: employers may not ask for them. */
export const SECTIONS = {
  education: [
    field('institution', 'title', 'school'),
    field('area', 'subtitle', 'major'),
    field('studyType', 'subtitle', 'degree'),
    field('score', 'subtitle', 'gpa'),
    ...PERIOD,
    field('courses', 'tags', 'courses'),
    LINK,
  ],
  work: [
    field('name', 'title', 'employer'),
    POSITION,
    field('location', 'fact', 'place'),
    field('description', 'fact', 'business'),
    ...PERIOD,
    SUMMARY,
    HIGHLIGHTS,
    LINK,
  ],
  languages: [field('language', 'title', 'tongue'), field('fluency', 'subtitle', 'level')],
  certificates: [field('name', 'title', 'certificate'), field('issuer', 'subtitle', 'issuer'), DATE, LINK],
  projects: [
    field('name', 'title', 'project'),
    field('entity', 'subtitle', 'organisation'),
    field('type', 'fact', 'type'),
    field('roles', 'tags', 'roles'),
    ...PERIOD,
    field('description', 'text', 'details'),
    HIGHLIGHTS,
    KEYWORDS,
    LINK,
  ],
  volunteer: [field('organization', 'title', 'organisation'), POSITION, ...PERIOD, SUMMARY, HIGHLIGHTS, LINK],
  awards: [field('title', 'title', 'award'), field('awarder', 'subtitle', 'organisation'), DATE, SUMMARY],
  skills: [field('name', 'title', 'skill'), field('level', 'subtitle', 'level'), KEYWORDS],
  publications: [
    field('name', 'title', 'title'),
    field('publisher', 'subtitle', 'publisher'),
    field('releaseDate', 'date', 'date'),
    SUMMARY,
    LINK,
  ],
  interests: [field('name', 'title', 'interest'), KEYWORDS],
  references: [field('name', 'title', 'name'), field('reference', 'text', 'details')],
  profiles: [field('network', 'title', 'site'), field('username', 'subtitle', 'username'), LINK],
};

export type Section = keyof typeof SECTIONS;
export const SECTION_NAMES = Object.keys(SECTIONS) as [Section, ...Section[]];

export const isDated = ({ role }: EntryField) => role === 'start' || role === 'end' || role === 'date';
export const isList = ({ role }: EntryField) => role === 'bullets' || role === 'tags';
export const isLong = (each: EntryField) => each.role === 'text' || isList(each);

export const MAX_TEXT = 20_000;
export const MAX_ENTRIES = 200;

/** Keys that the table does not name came from a JSON Resume, and go back out with it. */
export type Entry = Record<string, unknown>;

export function entriesSchema(section: Section): z.ZodType<Entry[]> {
  const text = z.string().max(MAX_TEXT);
  const shape = SECTIONS[section].map((each) => [
    each.key,
    (isList(each) ? text.array().max(MAX_ENTRIES) : text).optional(),
  ]);
  return z.looseObject(Object.fromEntries(shape)).array().max(MAX_ENTRIES);
}

/** The values of a field that are not blank: at most one, unless it is a list. */
export function valuesOf(entry: Entry, { key }: EntryField): string[] {
  const value = entry[key];
  const values: unknown[] = Array.isArray(value) ? value : [value];
  return values.flatMap((each) => (typeof each === 'string' && each.trim()) || []);
}

export function inRole(section: Section, entry: Entry, role: Role): string[] {
  return SECTIONS[section].flatMap((each) => (each.role === role ? valuesOf(entry, each) : []));
}

export const isBlankEntry = (section: Section, entry: Entry) =>
  SECTIONS[section].every((each) => valuesOf(entry, each).length === 0);
