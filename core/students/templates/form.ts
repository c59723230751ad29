// The table form that Korean employers expect, and its blind variant.
import { box, columns, image, table, text } from '../../pdf/blocks.ts';
import { type Color, type Content, type Inline, mm, type Table, type Width } from '../../pdf/document.ts';
import { showsAppearance } from '../application.ts';
import { isDated, type Section, SECTIONS } from '../sections.ts';
import type { Words } from '../words.ts';
import { blocksOf, type EntryView, joined, linked, MUTED, nameSpan, personOf, type Source } from './view.ts';

const LINE: Color = '#9aa1ac';
const SHADE: Color = '#eef0f3';
const GRID = { lines: 'grid', lineColor: LINE, valign: 'middle', padding: [4.5, 6] } satisfies Partial<Table>;
const LABEL_WIDTH = 68;
const PERIOD_WIDTH = 100;
/** A degree or a grade longer than this is a sentence, and goes in the wide column. */
const NARROW_CHARACTERS = 20;

export const formTitle = (title: string) =>
  text(/^[가-힣]+$/.test(title) ? Array.from(title).join('  ') : title, {
    size: 22,
    bold: true,
    align: 'center',
    after: 14,
    keepWithNext: true,
  });

const label = (name: string) => box(name, { fill: SHADE, bold: true, align: 'center', size: 9 });

type Pair = [label: string, value: Inline];

/** Rows of one or two labelled values. */
export function labelledGrid(rows: Pair[][]): Table {
  return table({
    ...GRID,
    widths: [LABEL_WIDTH, '*', LABEL_WIDTH, '*'],
    rows: rows.map((pairs) =>
      pairs.flatMap(([name, value]) => [
        label(name),
        box(text(value, { field: name }), { span: pairs.length === 1 ? 3 : 1 }),
      ]),
    ),
  });
}

function personalDetails(source: Source): Content {
  const { profile, application, words } = source;
  const { field, print } = words;
  const person = personOf(source);
  const blind = !showsAppearance(application.template);
  const ifAny = (name: string, value: string, shown: Inline = value): Pair[][] => (value ? [[[name, shown]]] : []);
  const nationality: Pair = [field.nationality, profile.nationality];
  const visa: Pair = [field.visa, person.visa];
  const phone: Pair = [field.phone, profile.phone];
  const email: Pair = [field.email, profile.email && linked(profile.email)];
  const others = [profile.nameHangul, profile.nameLatin, profile.nameNative].map((name) =>
    name.trim() === person.name ? '' : name,
  );
  const grid = labelledGrid([
    [
      [
        field.name,
        [
          { ...person.nameSpan, bold: true, size: 11 },
          ...others.flatMap((name) => (name ? ['   ', nameSpan(name.trim(), profile)] : [])),
        ],
      ],
    ],
    ...(blind
      ? [
          [nationality, visa],
          [phone, email],
        ]
      : [[[field.birthDate, person.birthDate] satisfies Pair, nationality], [visa, phone], [email]]),
    [[field.address, person.address]],
    ...ifAny(field.url, profile.url, linked(profile.url)),
    ...ifAny(field.headline, profile.headline),
    ...ifAny(print.applyingFor, person.applyingFor),
  ]);
  return person.photo
    ? columns([image(person.photo, { width: mm(30) }), grid], { widths: [mm(30), '*'], gap: 8 })
    : grid;
}

function sectionTable(section: Section, entries: EntryView[], { field, print }: Words): Table {
  const fields = SECTIONS[section];
  const dated = fields.find(isDated);
  const [main, ...narrow] = fields.filter(({ role }) => role === 'subtitle').map((each) => field[each.label]);
  const hasBody = entries.some(({ body }) => body.length > 0);
  const header = [field[fields[0]!.label], joined([main, hasBody || !main ? field.details : ''], ' / '), ...narrow];
  const widths: Width[] = narrow.length > 0 ? ['*', '*', ...narrow.map(() => 62)] : [dated ? 112 : PERIOD_WIDTH, '*'];
  const isLong = (value: string) => value.length > NARROW_CHARACTERS;
  const centred = (value: string) => text(value, { align: 'center' });
  const rows = entries.map(({ when, title, subtitles: [subtitle, ...rest], facts, body }) => [
    ...(dated ? [text(when, { align: 'center', size: 9 })] : []),
    [
      text(title, { bold: true, align: 'center' }),
      facts.map((fact) => text(fact, { size: 8.5, color: MUTED, align: 'center' })),
    ],
    box(
      [
        subtitle &&
          text(subtitle, { bold: body.length > 0 && narrow.length === 0, align: hasBody ? 'left' : 'center' }),
        rest.filter(isLong),
        body,
      ],
      { gap: 2 },
    ),
    ...rest.map((value) => (isLong(value) ? '' : centred(value))),
  ]);
  return table({
    ...GRID,
    widths: dated ? [PERIOD_WIDTH, ...widths] : widths,
    header: dated ? [dated.role === 'date' ? field.date : print.period, ...header] : header,
    headerStyle: { fill: SHADE, align: 'center', size: 9 },
    rows: rows.length > 0 ? rows : [[' '], [' ']],
  });
}

function closingStatement(source: Source): Content {
  const { application, words, formats } = source;
  return box(
    [
      words.print.statement,
      application.signedOn ? formats.day(application.signedOn) : words.print.blankDate,
      text([
        `${words.print.writer}   `,
        { ...personOf(source).nameSpan, bold: true },
        { text: `   ${words.print.signature}`, color: MUTED },
      ]),
    ],
    { align: 'center', size: 10.5, gap: 7, before: 22, keepTogether: true },
  );
}

const formHeading = (heading: string) =>
  text(heading, { size: 11, bold: true, before: 13, after: 4, keepWithNext: true });

export function formResume(source: Source): Content {
  const { words } = source;
  return [
    formTitle(words.print.resume),
    personalDetails(source),
    blocksOf(source, ['education', 'work', 'languages', 'certificates']).map((block) => [
      formHeading(block.heading),
      block.section === 'summary'
        ? box(block.text, { border: LINE, padding: [6, 8] })
        : sectionTable(block.section, block.entries, words),
    ]),
    closingStatement(source),
  ];
}

export function formQuestion(prompt: string, answer: Content): Content {
  return table({
    ...GRID,
    valign: 'top',
    padding: [6, 8],
    widths: ['*'],
    header: [prompt],
    headerStyle: { fill: SHADE },
    rows: [[answer]],
    before: 12,
  });
}
