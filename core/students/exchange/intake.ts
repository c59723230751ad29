// The workbook that a student fills in, in their own language. A small tag on each sheet says what it holds.
import type { Languages } from '../../language/languages.ts';
import { type Reading, readRows, type Row } from '../../sheets/rows.ts';
import { type Cell, cellText, type Sheet, type SheetAnswers, type Workbook } from '../../sheets/sheet.ts';
import type { Table } from '../../sheets/table.ts';
import { guessTable } from '../../sheets/table.ts';
import type { SheetToWrite } from '../../sheets/write.ts';
import { blankProfile, DAY_DETAILS, type Detail, type Profile } from '../profile.ts';
import {
  type Entry,
  type EntryField,
  isDated,
  isList,
  isLong,
  MAX_TEXT,
  type Section,
  SECTIONS,
  valuesOf,
} from '../sections.ts';
import type { Words } from '../words.ts';
import { detailReader, labelsOf } from './columns.ts';
import type { Arrival } from './incoming.ts';
import { meansOngoing } from './spellings.ts';

const ASKED_DETAILS: Detail[] = [
  'nameLatin',
  'nameHangul',
  'nameNative',
  'birthDate',
  'nationality',
  'phone',
  'email',
  'address',
  'visa',
  'visaExpiry',
  'school',
  'major',
  'studentNumber',
  'topikLevel',
  'topikDate',
  'kiipStage',
  'url',
  'headline',
  'summary',
];
const ASKED_SECTIONS: Section[] = [
  'education',
  'work',
  'languages',
  'certificates',
  'projects',
  'volunteer',
  'awards',
  'skills',
];

const TAG = /^changgu:(\w+)(?::(.+))?$/;
const EMPTY_ROWS = 6;
const DETAIL_COLUMNS = { answer: 1, key: 3 };

export function intakeSheets(words: Words, student?: Profile & { id: string }): SheetToWrite[] {
  const profile = student ?? blankProfile();
  const { intake } = words;
  const hints: Partial<Record<Detail, string>> = { topikLevel: '1–6', kiipStage: '0–5', visa: 'D-2, D-4, D-10 …' };
  const details: Cell[][] = [
    [intake.instructions],
    [],
    [intake.question, intake.answer, intake.hint, `changgu:details${student ? `:${student.id}` : ''}`],
    ...ASKED_DETAILS.map((key) => [
      words.field[key],
      profile[key],
      DAY_DETAILS.includes(key) ? '2004-03-21' : (hints[key] ?? null),
      key,
    ]),
  ];
  const sections = ASKED_SECTIONS.map((section) => {
    const fields = SECTIONS[section];
    const entries = [...profile[section], ...Array.from({ length: EMPTY_ROWS }, () => ({}))];
    return {
      name: words.section[section],
      widths: [...fields.map((field) => (isDated(field) ? 14 : isLong(field) ? 48 : 26)), 0],
      rows: [
        [fields.some(isDated) ? intake.datedRows : intake.rows],
        [],
        [...fields.map(({ label }) => words.field[label]), `changgu:${section}`],
        // Blank cells are written as text, so that Excel leaves a typed 2024-03 as it is.
        ...entries.map((entry) =>
          fields.map((field) => valuesOf(entry, field).join(field.role === 'tags' ? ', ' : '\n')),
        ),
      ],
    };
  });
  return [{ name: intake.aboutYou, widths: [30, 48, 20, 0], rows: details }, ...sections];
}

function tagOf(sheet: Sheet): { holds: string; id?: string; row: number } | undefined {
  for (const [row, cells] of sheet.rows.slice(0, 20).entries()) {
    const tag = cells.map((cell) => TAG.exec(cellText(cell))).find(Boolean);
    if (tag) return { holds: tag[1]!, id: tag[2], row };
  }
  return undefined;
}

export const isIntake = ({ sheets }: Workbook) => sheets.some((sheet) => tagOf(sheet)?.holds === 'details');

function readField(row: Row<string>, field: EntryField, earlier: Entry | undefined): unknown {
  const text = row.text(field.key, MAX_TEXT);
  if (isDated(field)) return meansOngoing(text) ? '' : (row.period(field.key) ?? '');
  if (!isList(field)) return text;
  // A tag may itself hold a comma, so a list that was not touched is not split again.
  if (earlier && valuesOf(earlier, field).join(', ') === text) return valuesOf(earlier, field);
  return text
    .split(field.role === 'tags' ? /[\n,;，、]/ : /\n/)
    .flatMap((item) => item.replace(/^\s*[-•·*]\s/, '').trim() || []);
}

function readSection(
  sheet: Sheet,
  section: Section,
  known: Entry[],
  answers: SheetAnswers,
  languages: Languages,
): Reading<Entry> {
  const fields = SECTIONS[section];
  const columns = Object.fromEntries(fields.map(({ key, label }) => [key, { aliases: labelsOf(label, languages) }]));
  const title = fields[0]!;
  const unmatched = new Set(known);
  return readRows(guessTable(sheet, columns, { dayOrder: answers.dayOrder }), (row) => {
    // What the workbook has no column for stays with the entry of the same title.
    const earlier = [...unmatched].find((entry) => valuesOf(entry, title).join() === row.text(title.key));
    if (earlier) unmatched.delete(earlier);
    const entry = { ...earlier };
    for (const field of fields) {
      entry[field.key] = readField(row, field, earlier);
      if (valuesOf(entry, field).length === 0) delete entry[field.key];
    }
    return entry;
  });
}

/** In a prefilled workbook a blank means that the student cleared it. In a blank one it means nothing. */
export function readIntake(
  { sheets }: Workbook,
  answers: SheetAnswers,
  languages: Languages,
  profileOf: (id: string) => Profile | undefined,
): Arrival {
  const tagged = sheets.flatMap((sheet) => {
    const tag = tagOf(sheet);
    return tag ? { sheet, ...tag } : [];
  });
  const about = tagged.find(({ holds }) => holds === 'details')!;
  const known = about.id ? profileOf(about.id) : undefined;
  const table: Table<keyof typeof DETAIL_COLUMNS> = {
    ...guessTable(about.sheet, { answer: { aliases: [] }, key: { aliases: [] } }, { dayOrder: answers.dayOrder }),
    headerRow: about.row,
    headings: about.sheet.rows[about.row]!.map(cellText),
    positions: DETAIL_COLUMNS,
  };
  const readDetail = detailReader(languages);
  const details = readRows(table, (row) => {
    const detail = ASKED_DETAILS.find((key) => key === row.text('key'));
    return detail && ([detail, readDetail(row, 'answer', detail)] as const);
  });
  const history = tagged.flatMap(({ sheet, holds }) => {
    const section = ASKED_SECTIONS.find((each) => each === holds);
    return section ? { section, ...readSection(sheet, section, known?.[section] ?? [], answers, languages) } : [];
  });

  const given = [...details.values, ...history.map(({ section, values }) => [section, values] as const)];
  const fields = Object.fromEntries(given.filter(([, value]) => known ?? value.length > 0));
  const problems = [details, ...history].flatMap((reading) => reading.problems);
  return { students: [{ id: known && about.id, fields }], problems, problemCount: problems.length };
}
