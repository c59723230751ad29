// An English CV: one column of plain text, which applicant tracking systems read in order.
import { box, columns, rule, text } from '../../pdf/blocks.ts';
import type { Content, Span } from '../../pdf/document.ts';
import type { Section } from '../sections.ts';
import type { Words } from '../words.ts';
import { blocksOf, type EntryView, joined, linked, MUTED, personOf, type Source, subtitleOf } from './view.ts';

export function cvHeading(heading: string): Content {
  return [
    text(heading, { size: 11, bold: true, before: 14, after: 2, keepWithNext: true }),
    rule({ color: '#1a1d23', after: 6, keepWithNext: true }),
  ];
}

function centredLine(parts: (string | Span)[]): Content {
  const spans = parts.filter((part) => (typeof part === 'string' ? part : part.text));
  return spans.length > 0 && text(spans.flatMap((span) => ['  |  ', span]).slice(1), { align: 'center', color: MUTED });
}

function entryBlock(section: Section, entry: EntryView, words: Words): Content {
  const { when, title, facts, body } = entry;
  const under = joined([subtitleOf(section, entry, words), ...facts]);
  if (!when)
    return box([text([{ text: title, bold: true }, under && ` — ${under}`], { keepWithNext: true }), body], {
      after: 4,
    });
  const heading = columns([text(title, { bold: true, size: 10 }), text(when, { align: 'right' })], {
    widths: ['*', 120],
    keepWithNext: true,
  });
  return box([heading, under && text(under, { color: MUTED, after: 1, keepWithNext: true }), body], {
    gap: 1,
    after: 8,
  });
}

export function cvResume(source: Source): Content {
  const { profile, words } = source;
  const person = personOf(source);
  const labelled = (name: string, value: string) => value && `${name}: ${value}`;
  return [
    text(person.nameSpan, { size: 22, bold: true, align: 'center', lineHeight: 1.3 }),
    centredLine(person.otherNames),
    profile.headline && text(profile.headline, { size: 11, align: 'center', after: 3 }),
    centredLine([profile.phone, linked(profile.email), linked(profile.url)]),
    centredLine([person.address]),
    centredLine([labelled(words.field.nationality, profile.nationality), labelled(words.field.visa, person.visa)]),
    centredLine([labelled(words.print.applyingFor, person.applyingFor)]),
    blocksOf(source).map((block) => [
      cvHeading(block.heading),
      block.section === 'summary' ? block.text : block.entries.map((entry) => entryBlock(block.section, entry, words)),
    ]),
  ];
}
