// What an advisor should look at before a document goes out.
import { type Day, day } from '../calendar.ts';
import { KOREAN } from '../language/language.ts';
import { type Application, essaysIn, hasResume, type Part, showsAppearance, shownBlocks } from './application.ts';
import { type Essay, excessOf } from './essays.ts';
import { type Detail, NAMES, namesOf, type Profile, topikValidUntil } from './profile.ts';
import { type EntryField, inRole, isBlankEntry, isDated, type Section, SECTIONS, valuesOf } from './sections.ts';
import type { Words } from './words.ts';

/** Where a value is typed. */
export type Place =
  | { in: 'details'; key: Detail }
  | { in: 'application'; key: 'recipient' | 'position' | 'signedOn' }
  | { in: 'history'; section: Section; index?: number; key?: string }
  | { in: 'essay'; essay: Essay; index: number; key: 'prompt' | 'answer' };

export type Finding = { place: Place } & (
  | { problem: 'missing' | 'badDate' | 'reversedDates' }
  | { problem: 'expired'; day: Day }
  | { problem: 'overLimit'; excess: number }
  | { problem: 'noGlyph'; characters: string }
);

export interface Subject {
  profile: Profile;
  application: Application;
  part: Part;
}

const PRINTED: Detail[] = ['nationality', 'visa', 'phone', 'email', 'url', 'headline'];
const ADDRESS: Detail[] = ['address', 'city', 'region', 'postalCode', 'countryCode'];

/** `2024`, `2024-03` or `2024-03-02`. */
export const isPeriod = (text: string) =>
  /^\d{4}(-\d\d){0,2}$/.test(text) && day.safeParse(`${text}-01-01`.slice(0, 10)).success;

function shownEntries({ profile, application, part }: Subject) {
  const sections = hasResume(part) ? shownBlocks(application).filter((block) => block !== 'summary') : [];
  return sections.flatMap((section) =>
    profile[section].flatMap((entry, index) => {
      const placeOf = ({ key }: EntryField): Place => ({ in: 'history', section, index, key });
      return isBlankEntry(section, entry) ? [] : { section, entry, placeOf };
    }),
  );
}

function shownQuestions({ application, part }: Subject) {
  return essaysIn(application, part).flatMap((essay) =>
    application[essay].map((question, index) => {
      const placeOf = (key: 'prompt' | 'answer'): Place => ({ in: 'essay', essay, index, key });
      return { question, placeOf };
    }),
  );
}

/** Everything typed that the document prints, for checking against the fonts. */
export function printedTexts(subject: Subject): { place: Place; text: string }[] {
  const { profile, application, part } = subject;
  const details: Detail[] = [...NAMES];
  if (hasResume(part)) details.push(...PRINTED, ...ADDRESS);
  if (hasResume(part) && !application.hidden.includes('summary')) details.push('summary');
  if (hasResume(part) && !application.hidden.includes('education') && isOnlyEnrolled(profile))
    details.push('school', 'major');
  return [
    ...details.map((key) => ({ place: { in: 'details', key } as const, text: profile[key] })),
    ...(['recipient', 'position'] as const).map((key) => ({
      place: { in: 'application', key } as const,
      text: application[key],
    })),
    ...shownEntries(subject).flatMap(({ section, entry, placeOf }) =>
      SECTIONS[section].map((field) => ({ place: placeOf(field), text: valuesOf(entry, field).join(' ') })),
    ),
    ...shownQuestions(subject).flatMap(({ question, placeOf }) =>
      (['prompt', 'answer'] as const).map((key) => ({ place: placeOf(key), text: question[key] })),
    ),
  ].filter(({ text }) => text);
}

/** A class list names the school but has no history. The résumé then shows that school as the education. */
export const isOnlyEnrolled = (profile: Profile) =>
  profile.school !== '' && profile.education.every((entry) => isBlankEntry('education', entry));

function* checkDetails({ profile, application, part }: Subject, today: Day): Generator<Finding> {
  const korean = application.language === KOREAN;
  const needed: Detail[] =
    namesOf(profile).length === 0 || hasResume(part) ? [korean ? 'nameHangul' : 'nameLatin'] : [];
  if (hasResume(part)) needed.push('phone', 'email');
  if (hasResume(part) && korean) needed.push('nationality', 'visa', 'address');
  if (hasResume(part) && showsAppearance(application.template)) needed.push('birthDate');
  for (const key of needed) if (!profile[key].trim()) yield { problem: 'missing', place: { in: 'details', key } };
  if (!hasResume(part)) return;

  // A score must hold on the day the résumé is dated, as well as today.
  const due = application.signedOn > today ? application.signedOn : today;
  const topik = profile.topikLevel && !application.hidden.includes('languages') ? topikValidUntil(profile) : '';
  if (topik && topik < due) {
    yield {
      problem: 'expired',
      day: topik,
      place: { in: 'details', key: profile.topikExpiry ? 'topikExpiry' : 'topikDate' },
    };
  }
  if (profile.visaExpiry && profile.visaExpiry < due) {
    yield { problem: 'expired', day: profile.visaExpiry, place: { in: 'details', key: 'visaExpiry' } };
  }
  if (profile.birthDate > today) yield { problem: 'badDate', place: { in: 'details', key: 'birthDate' } };
  if (!application.hidden.includes('education') && profile.education.length === 0 && !profile.school) {
    yield { problem: 'missing', place: { in: 'history', section: 'education' } };
  }
}

function* checkHistory(subject: Subject): Generator<Finding> {
  for (const { section, entry, placeOf } of shownEntries(subject)) {
    const [start = ''] = inRole(section, entry, 'start');
    for (const field of SECTIONS[section]) {
      const [value] = valuesOf(entry, field);
      const place = placeOf(field);
      if (!value) {
        if (field.role === 'title' || field.role === 'start') yield { problem: 'missing', place };
      } else if (isDated(field) && !isPeriod(value)) {
        yield { problem: 'badDate', place };
      } else if (field.role === 'end' && isPeriod(start) && value < start.slice(0, value.length)) {
        yield { problem: 'reversedDates', place };
      }
    }
  }
}

function* checkEssays(subject: Subject): Generator<Finding> {
  for (const { question, placeOf } of shownQuestions(subject)) {
    const excess = excessOf(question);
    if (!question.answer.trim()) yield { problem: 'missing', place: placeOf('answer') };
    if (excess > 0) yield { problem: 'overLimit', excess, place: placeOf('answer') };
  }
}

/** All but the characters with no glyph, which only the fonts can tell. */
export function checkContent(subject: Subject, today: Day): Finding[] {
  return [...checkDetails(subject, today), ...checkHistory(subject), ...checkEssays(subject)];
}

/** Such as "Education 2 · End". */
export function describePlace(place: Place, words: Pick<Words, 'field' | 'section' | 'essay' | 'application'>): string {
  switch (place.in) {
    case 'details':
      return words.field[place.key];
    case 'application':
      return words.application[place.key];
    case 'essay':
      return `${words.essay[place.essay]} ${place.index + 1}`;
    case 'history': {
      const field = SECTIONS[place.section].find(({ key }) => key === place.key);
      const section = words.section[place.section];
      return field ? `${section} ${(place.index ?? 0) + 1} · ${words.field[field.label]}` : section;
    }
  }
}
