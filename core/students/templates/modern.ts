// A Korean résumé without a grid: dates in a margin column, one accent colour.
import { box, columns, image, rule, table, text } from '../../pdf/blocks.ts';
import { type Color, type Content, type Inline, mm } from '../../pdf/document.ts';
import type { Section } from '../sections.ts';
import type { Words } from '../words.ts';
import { blocksOf, type EntryView, joined, linked, MUTED, personOf, type Source, subtitleOf } from './view.ts';

const ACCENT: Color = '#1f4e9c';
const MARGIN_COLUMN = 112;

export function modernHeading(heading: string): Content {
  return [
    text(heading, { size: 11.5, bold: true, color: ACCENT, before: 18, after: 3, keepWithNext: true }),
    rule({ color: ACCENT, thickness: 0.8, after: 7, keepWithNext: true }),
  ];
}

function masthead(source: Source): Content {
  const { profile, words } = source;
  const person = personOf(source);
  const facts: [string, string, Inline?][] = [
    [words.print.applyingFor, person.applyingFor],
    [words.field.birthDate, person.birthDate],
    [words.field.nationality, profile.nationality],
    [words.field.visa, person.visa],
    [words.field.phone, profile.phone],
    [words.field.email, profile.email, linked(profile.email)],
    [words.field.address, person.address],
    [words.field.url, profile.url, linked(profile.url)],
  ];
  const identity = [
    text(
      [
        { ...person.nameSpan, size: 24, bold: true },
        ...person.otherNames.flatMap((name) => ['    ', { ...name, size: 11.5, color: MUTED }]),
      ],
      { lineHeight: 1.25 },
    ),
    profile.headline && text(profile.headline, { size: 11.5, color: ACCENT, before: 2 }),
    table({
      widths: [66, '*'],
      lines: 'none',
      padding: [1, 0],
      before: 9,
      rows: facts
        .filter(([, value]) => value)
        .map(([name, value, shown]) => [text(name, { color: MUTED }), text(shown ?? value, { field: name })]),
    }),
  ];
  return person.photo
    ? columns([identity, image(person.photo, { width: mm(30) })], { widths: ['*', mm(30)], gap: 18 })
    : identity;
}

function entryRow(section: Section, entry: EntryView, words: Words): Content {
  const { when, title, facts, body } = entry;
  const subtitle = subtitleOf(section, entry, words);
  const widths = [MARGIN_COLUMN, '*' as const];
  if (!when && facts.length === 0 && section !== 'education') {
    return columns([text(title, { bold: true }), [subtitle, body]], { widths, gap: 8, after: 4 });
  }
  if (body.length === 0 && section !== 'education') {
    const line = text([
      { text: title, bold: true },
      { text: `   ${joined([subtitle, ...facts])}`, color: MUTED },
    ]);
    return columns([text(when, { color: MUTED }), line], { widths, gap: 8, after: 4 });
  }
  const heading = [
    text(title, { bold: true, size: 10.5, keepWithNext: true }),
    joined([subtitle, ...facts]) && text(joined([subtitle, ...facts]), { color: MUTED, after: 2, keepWithNext: true }),
  ];
  return columns([text(when, { color: MUTED, lineHeight: 1.6 }), box([heading, body], { gap: 1 })], {
    widths,
    gap: 8,
    after: 9,
  });
}

export function modernResume(source: Source): Content {
  return [
    masthead(source),
    blocksOf(source).map((block) => [
      modernHeading(block.heading),
      block.section === 'summary'
        ? block.text
        : block.entries.map((entry) => entryRow(block.section, entry, source.words)),
    ]),
  ];
}
