// An advisor's own spreadsheet: one student to a row, under whatever headings the office uses.
import type { Languages } from '../../language/languages.ts';
import { Refusal } from '../../refusal.ts';
import { readRows, type Row } from '../../sheets/rows.ts';
import type { SheetAnswers, Workbook } from '../../sheets/sheet.ts';
import { guessTable, type Table } from '../../sheets/table.ts';
import { type Detail, DETAILS, MAX_LINE, nameFieldFor, NAMES, type Profile } from '../profile.ts';
import { classColumns, type ClassField, detailReader } from './columns.ts';
import type { Arrival, Incoming } from './incoming.ts';
import { meansOngoing } from './spellings.ts';

const MAX_STUDENTS_IN_FILE = 50_000;

const TOTAL = /^([합총소] ?계|total)\s*:?$/i;
const NAME_FIELDS: ClassField[] = ['name', 'familyName', 'givenName', ...NAMES];
const isNamed = ({ positions }: Table<ClassField>) => NAME_FIELDS.some((field) => positions[field] !== undefined);
const breadth = ({ positions }: Table<ClassField>) => Object.keys(positions).length;

/** The sheet with the most known headings comes first. Sheets of other classes follow; the mapping serves those with the same headings. */
export function classTables(workbook: Workbook, answers: SheetAnswers, languages: Languages): Table<ClassField>[] {
  const columns = classColumns(languages);
  const guesses = workbook.sheets.map((sheet) => guessTable(sheet, columns, { dayOrder: answers.dayOrder }));
  const best = guesses.reduce((widest, table) => (breadth(table) > breadth(widest) ? table : widest));
  const mapped = (table: Table<ClassField>) =>
    table.headings.join() === best.headings.join() ? guessTable(table.sheet, columns, answers) : table;
  const others = guesses.filter((table) => table !== best).map(mapped);
  return [mapped(best), ...others.filter((table) => isNamed(table) && breadth(table) >= Math.min(2, breadth(best)))];
}

function nameIn(row: Row<ClassField>): string {
  const [name = '', family = '', given = ''] = (['name', 'familyName', 'givenName'] as const).map((field) =>
    row.text(field, MAX_LINE / 2 - 1).replaceAll(/\s+/g, ' '),
  );
  // Beside a column of family names, 이름 holds the given name.
  const own = given || (name.toLowerCase().includes(family.toLowerCase()) ? '' : name);
  if (!own) return name || family;
  return [family, own].filter(Boolean).join(/^[가-힣]$|^\p{sc=Han}+$/u.test(family) ? '' : ' ');
}

function enrolmentIn(row: Row<ClassField>, { school, major }: Partial<Profile>): Incoming['enrolment'] {
  const facts = Object.entries({
    studyType: row.text('degree', MAX_LINE),
    score: row.text('gpa', MAX_LINE),
    startDate: row.period('startDate'),
    endDate: meansOngoing(row.text('endDate')) ? '' : row.period('endDate'),
  }).filter(([, value]) => value);
  return school && facts.length > 0
    ? { institution: school, area: major ?? '', ...Object.fromEntries(facts) }
    : undefined;
}

export function readClassList(tables: Table<ClassField>[], languages: Languages): Arrival {
  const [main] = tables;
  if (!main || !isNamed(main)) {
    const problem = {
      code: 'students.noNameColumn',
      params: { headings: main?.headings.filter(Boolean).slice(0, 12).join(', ') ?? '' },
    };
    return { students: [], problems: [problem], problemCount: 1 };
  }
  if (
    tables.reduce((rows, { sheet, headerRow }) => rows + sheet.rows.length - headerRow - 1, 0) > MAX_STUDENTS_IN_FILE
  ) {
    throw new Refusal('sheets.tooManyRows', { limit: MAX_STUDENTS_IN_FILE });
  }
  const readDetail = detailReader(languages);
  const readings = tables.map((table) => {
    const present = DETAILS.filter((detail) => table.positions[detail] !== undefined);
    return readRows(table, (row): Incoming | undefined => {
      const name = nameIn(row);
      if (TOTAL.test(name)) return undefined;
      const details: Partial<Record<Detail, string>> = {};
      for (const detail of present) {
        const value = readDetail(row, detail, detail);
        if (value) details[detail] = value;
      }
      if (/\p{L}/u.test(name)) details[nameFieldFor(name)] ??= name;
      const fields = details as Partial<Profile>;
      if (NAMES.some((key) => details[key])) return { fields, enrolment: enrolmentIn(row, fields) };
      // A row that holds only its running number is an empty line of the form.
      if (Object.keys(details).length > 0)
        row.reject(
          NAME_FIELDS.find((field) => table.positions[field] !== undefined)!,
          'sheets.blank',
        );
      return undefined;
    });
  });
  return {
    students: readings.flatMap(({ values }) => values),
    problems: readings.flatMap(({ problems }) => problems),
    problemCount: readings.reduce((count, { problemCount }) => count + problemCount, 0),
  };
}
