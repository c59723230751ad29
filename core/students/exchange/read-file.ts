import type { Languages } from '../../language/languages.ts';
import { readWorkbook } from '../../sheets/read.ts';
import type { SheetSource } from '../../sheets/sheet.ts';
import { decodeText, tidyText } from '../../sheets/text.ts';
import type { Profile } from '../profile.ts';
import { classTables, readClassList } from './class-list.ts';
import type { ClassField } from './columns.ts';
import type { Arrival } from './incoming.ts';
import { isIntake, readIntake } from './intake.ts';
import { readJsonResume, type Resume } from './json-resume.ts';

export interface StudentFile extends Arrival {
  encoding?: string;
  /** Of a class list: its headings, and the column that each field was found in. */
  columns?: { headings: string[]; positions: Partial<Record<ClassField, number>> };
}

export function readResume({ content, encoding }: SheetSource): Resume {
  return readJsonResume(typeof content === 'string' ? tidyText(content) : decodeText(content, encoding).text);
}

/** Past any byte-order mark, and the zeros of UTF-16, JSON starts with a brace. */
function isJson({ name = '', content }: SheetSource): boolean {
  const start =
    typeof content === 'string' ? content.slice(0, 200) : Buffer.from(content.subarray(0, 200)).toString('latin1');
  return /\.json$/i.test(name) || (!/\.jsonl$/i.test(name) && start.replaceAll(/[^!-~]/g, '').startsWith('{'));
}

/** A JSON Resume, an intake workbook or a class list: the content tells which. */
export async function readStudentFile(
  source: SheetSource,
  languages: Languages,
  profileOf: (id: string) => Profile | undefined,
): Promise<StudentFile> {
  if (isJson(source)) {
    const { profile, applications } = readResume(source);
    const fields = Object.fromEntries(
      Object.entries(profile).filter(([, value]) =>
        typeof value === 'string' ? value : Object.keys(value).length > 0,
      ),
    );
    return { students: [{ fields, applications }], problems: [], problemCount: 0 };
  }
  const workbook = await readWorkbook(source);
  if (isIntake(workbook)) return readIntake(workbook, source, languages, profileOf);
  const tables = classTables(workbook, source, languages);
  const { headings, positions } = tables[0]!;
  return { ...readClassList(tables, languages), encoding: workbook.encoding, columns: { headings, positions } };
}
