// A profile as every template reads it: ordered, worded, and with nothing blank.
import type { Formats } from '../../language/formats.ts';
import { KOREAN } from '../../language/language.ts';
import { list, text } from '../../pdf/blocks.ts';
import type { Color, Content, Span } from '../../pdf/document.ts';
import { type Application, showsAppearance, shownBlocks } from '../application.ts';
import { isOnlyEnrolled, isPeriod } from '../check.ts';
import { addressOf, namesOf, type Profile, topikValidUntil } from '../profile.ts';
import { type Entry, inRole, isBlankEntry, type Role, type Section, SECTIONS, valuesOf } from '../sections.ts';
import type { Words } from '../words.ts';

export const MUTED: Color = '#5b6472';

export interface Source {
  profile: Profile;
  application: Application;
  /** Of the document's language. */
  words: Words;
  formats: Formats;
  photo?: Uint8Array;
}

export interface EntryView {
  when: string;
  title: string;
  /** One for each subtitle field of the section, blank or not. */
  subtitles: string[];
  facts: string[];
  body: Content[];
}

export type BlockView = { heading: string } & (
  | { section: 'summary'; text: string }
  | { section: Section; entries: EntryView[] }
);

export const joined = (parts: (string | undefined)[], separator = ' · ') => parts.filter(Boolean).join(separator);

const fill = (pattern: string, value: string) => pattern.replace(/{{\w+}}/, () => value);

const dotted = (date: string) => date.replaceAll('-', '.');

export function linked(address: string): Span {
  const scheme = /^[^/:]+@/.test(address) ? 'mailto:' : /^https?:/i.test(address) ? '' : 'https://';
  return { text: address, link: scheme + address };
}

function monthOf(period: string, { application, formats }: Source): string {
  if (!isPeriod(period) || period.length === 4) return period;
  if (application.language === KOREAN) return dotted(period.slice(0, 7));
  return formats.month(period).replace(/^(\p{L}{3})\p{L}+/u, '$1');
}

function entryView(section: Section, entry: Entry, source: Source): EntryView {
  const { words } = source;
  const values = (role: Role) => inRole(section, entry, role);
  const [start, end, date] = (['start', 'end', 'date'] as const).map((role) => monthOf(values(role)[0] ?? '', source));
  const fields = SECTIONS[section];
  const tags = fields.filter((field) => field.role === 'tags' && valuesOf(entry, field).length > 0);
  const bullets = values('bullets');
  return {
    when: start && start !== end ? `${start} – ${end || words.print.present}` : end || date || '',
    title: values('title').join(),
    subtitles: fields.filter((field) => field.role === 'subtitle').map((field) => valuesOf(entry, field).join()),
    facts: values('fact'),
    body: [
      ...values('text'),
      ...(bullets.length > 0 ? [list(bullets)] : []),
      ...tags.map((field) => {
        const label = field.key === 'keywords' ? '' : `${words.field[field.label]}: `;
        return text([{ text: label, color: MUTED }, valuesOf(entry, field).join(', ')]);
      }),
      ...values('link').map((address) => text(linked(address), { color: MUTED, size: 8.5 })),
    ],
  };
}

/** What is still going on comes first. Undated entries keep their order, at the end. */
function newestFirst(section: Section, entries: Entry[]): Entry[] {
  const keyed = entries.map((entry) => {
    const [start = '', end = '', date = ''] = (['start', 'end', 'date'] as const).map(
      (role) => inRole(section, entry, role)[0],
    );
    return { entry, key: `${end || date || (start && '9999')} ${start}` };
  });
  return keyed.sort((a, b) => Number(a.key < b.key) - Number(a.key > b.key)).map(({ entry }) => entry);
}

function entriesOf(section: Section, { profile, words }: Source): Entry[] {
  if (section === 'education' && isOnlyEnrolled(profile)) return [{ institution: profile.school, area: profile.major }];
  const entries = newestFirst(
    section,
    profile[section].filter((entry) => !isBlankEntry(section, entry)),
  );
  if (section !== 'languages') return entries;
  const until = topikValidUntil(profile);
  const korean = joined([
    profile.topikLevel &&
      joined(
        [fill(words.print.topik, profile.topikLevel), until && `(${fill(words.print.validUntil, dotted(until))})`],
        ' ',
      ),
    profile.kiipStage && fill(words.print.kiip, profile.kiipStage),
  ]);
  return korean ? [{ language: words.print.korean, fluency: korean }, ...entries] : entries;
}

/** `evenIfEmpty` names the sections that a form prints blank, to be filled in by hand. */
export function blocksOf(source: Source, evenIfEmpty: Section[] = []): BlockView[] {
  return shownBlocks(source.application).flatMap((section): BlockView[] => {
    const heading = source.words.section[section];
    if (section === 'summary') {
      const summary = source.profile.summary.trim();
      return summary ? [{ section, heading, text: summary }] : [];
    }
    const entries = entriesOf(section, source).map((entry) => entryView(section, entry, source));
    return entries.length > 0 || evenIfEmpty.includes(section) ? [{ section, heading, entries }] : [];
  });
}

export function personOf({ profile, application, words, formats, photo }: Source) {
  const korean = application.language === KOREAN;
  const [name = '', ...otherNames] = namesOf(profile, korean);
  const shown = showsAppearance(application.template);
  const dayText = (day: string) => (korean ? dotted(day) : formats.day(day));
  return {
    name,
    otherNames: otherNames.map((other) => nameSpan(other, profile)),
    nameSpan: nameSpan(name, profile),
    birthDate: shown && profile.birthDate ? dayText(profile.birthDate) : '',
    photo: shown ? photo : undefined,
    visa: joined(
      [
        profile.visa,
        profile.visa && profile.visaExpiry && `(${fill(words.print.validUntil, dayText(profile.visaExpiry))})`,
      ],
      ' ',
    ),
    address: addressOf(profile),
    applyingFor: joined([application.recipient, application.position]),
  };
}

/** A Han character is drawn differently in China, Japan and Korea, and a name should look as its owner writes it. */
export function nameSpan(name: string, { nameNative, language, nationality }: Profile): Span {
  if (name !== nameNative.trim()) return { text: name };
  const japanese = /일본|日本|japan/i.test(nationality) || /[\p{sc=Hiragana}\p{sc=Katakana}]/u.test(name);
  const chinese = /중국|中国|china|chinese/i.test(nationality);
  return { text: name, lang: japanese ? 'ja' : chinese ? 'zh' : language || undefined };
}

/** The subtitles on one line, where no column heading says that a bare number is a grade. */
export function subtitleOf(section: Section, { subtitles }: EntryView, words: Words): string {
  const fields = SECTIONS[section].filter(({ role }) => role === 'subtitle');
  return joined(
    subtitles.map((value, index) =>
      /^\d/.test(value) && fields[index]!.label === 'gpa' ? `${words.field.gpa} ${value}` : value,
    ),
  );
}
