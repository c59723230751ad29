// The headings under which offices keep each detail, besides its label in every language.
import type { Languages } from '../../language/languages.ts';
import type { Row } from '../../sheets/rows.ts';
import { fold } from '../../sheets/sheet.ts';
import type { Columns } from '../../sheets/table.ts';
import { registrationNumbersIn } from '../../store/registration-number.ts';
import { DAY_DETAILS, type Detail, DETAILS, KIIP_STAGES, MAX_LINE, TOPIK_LEVELS } from '../profile.ts';
import { type FieldLabel, MAX_TEXT } from '../sections.ts';
import { wordsOf } from '../words.ts';
import { tidyPhone, tidyStudentNumber, tidyVisa } from './spellings.ts';

/** In the order in which the mapping offers them. */
export const CLASS_FIELDS = [
  'name',
  'familyName',
  'givenName',
  ...DETAILS,
  'degree',
  'gpa',
  'startDate',
  'endDate',
] as const;
export type ClassField = (typeof CLASS_FIELDS)[number];

const HEADINGS: Partial<Record<ClassField, string[]>> = {
  name: ['이름', '학생명', '학생 이름', '학생 성명', 'full name', 'student', 'student name', 'họ và tên', 'ФИО'],
  familyName: ['성', '영문 성', 'last name', 'surname', 'family name', 'họ'],
  givenName: ['first name', 'given name', 'given names', 'tên'],
  nameHangul: [
    '한글명',
    '한글 성명',
    '국문명',
    '국문 성명',
    '이름(한글)',
    '성명(한글)',
    '성명(국문)',
    '한국어 이름',
    'korean name',
    'name (korean)',
    'name (hangul)',
  ],
  nameLatin: [
    '영문명',
    '영문 성명',
    '영어 이름',
    '이름(영문)',
    '성명(영문)',
    '여권 이름',
    'english name',
    'passport name',
    'latin name',
    'name (english)',
    'name (latin)',
  ],
  nameNative: [
    '한자명',
    '한자 이름',
    '이름(한자)',
    '성명(한자)',
    '원어 이름',
    '자국어 이름',
    'native name',
    'chinese name',
    'name (native)',
  ],
  birthDate: ['생일', 'date of birth', 'dob', 'birthday', 'birth'],
  nationality: ['국가', '국가명', 'country', 'citizenship'],
  language: ['모국어', '언어', 'native language'],
  visa: ['비자', '비자 종류', '비자 유형', 'visa type', 'visa status'],
  visaExpiry: [
    '비자 만료일',
    '비자 만료',
    '체류기간 만료일',
    '체류 기한',
    '체류기간',
    'visa expiry date',
    'visa expiration',
    'visa expiration date',
    'visa end',
  ],
  school: ['학교명', '대학', '대학교', '소속', 'university', 'college', 'institution'],
  major: ['학과', '학부', '학과/전공', 'department'],
  studentNumber: ['학생 번호', 'student id', 'student no'],
  group: ['분반', '학급', 'cohort'],
  advisor: ['담당', '담당 교사', '지도교수', '상담자', 'adviser', 'counsellor', 'counselor'],
  topikLevel: ['topik', '토픽', '토픽 급수', '토픽 등급', 'topik 등급', '한국어능력시험'],
  topikDate: ['토픽 취득일', 'topik 발표일', 'topik 합격일'],
  topikExpiry: ['토픽 만료일', 'topik 유효기간', '토픽 유효기간', 'topik expires'],
  kiipStage: ['kiip', '사회통합프로그램'],
  phone: ['전화', '전화번호', '휴대폰', '휴대전화', '핸드폰', '휴대폰 번호', 'mobile', 'tel', 'phone number'],
  email: ['메일', '전자우편', '이메일 주소', 'email address'],
  address: ['거주지', '현주소', '체류지'],
  degree: ['과정', '학위 과정', 'programme', 'program'],
  gpa: ['평점', '평균 평점', '성적'],
  startDate: ['입학일', '입학 연월', '입학년월', 'admitted', 'admission date'],
  endDate: ['졸업일', '졸업 예정일', '졸업 연월', '졸업년월', 'graduation', 'graduation date'],
};

export const labelsOf = (label: FieldLabel, languages: Languages) =>
  languages.list().map(({ code }) => wordsOf(languages, code).field[label]);

export function classColumns(languages: Languages): Columns<ClassField> {
  const columns = CLASS_FIELDS.map((field) => [
    field,
    { aliases: [...labelsOf(field, languages), ...(HEADINGS[field] ?? [])] },
  ]);
  return Object.fromEntries(columns);
}

const NONE = /^(없음|무|미취득|미응시|미이수|해당없음|none|no|na|x|)$/;

function readGrade<Field extends string>(row: Row<Field>, field: Field, grades: readonly string[]): string {
  const text = row.text(field).normalize('NFKC');
  const grade = text.match(/(?<!\d)\d(?!\d)/g)?.at(-1);
  if (grade !== undefined && grades.includes(grade)) return grade;
  if (grade !== '0' && !NONE.test(fold(text))) row.reject(field, 'sheets.notAChoice', { expected: grades.join(', ') });
  return '';
}

/** Reads the cell of `field` as that detail. A blank is `''`. */
export function detailReader(languages: Languages) {
  const codes = new Map(
    languages.list().flatMap(({ code, name }) => [[fold(code), code] as const, [fold(name), code] as const]),
  );
  return <Field extends string>(row: Row<Field>, field: Field, detail: Detail): string => {
    if (registrationNumbersIn(row.text(field), detail !== 'studentNumber').length > 0) {
      return row.reject(field, 'students.registrationNumberInCell', { value: '' }) ?? '';
    }
    if (DAY_DETAILS.includes(detail)) return row.day(field) ?? '';
    if (detail === 'topikLevel') return readGrade(row, field, TOPIK_LEVELS);
    if (detail === 'kiipStage') return readGrade(row, field, KIIP_STAGES);
    if (detail === 'summary') return row.text(field, MAX_TEXT);
    const text = row.text(field, MAX_LINE).replaceAll(/\s+/g, ' ').replace(/^-$/, '');
    if (detail === 'language') return codes.get(fold(text)) ?? '';
    if (detail === 'visa') return tidyVisa(text);
    if (detail === 'studentNumber') return tidyStudentNumber(text);
    return detail === 'phone' ? tidyPhone(text) : text;
  };
}
