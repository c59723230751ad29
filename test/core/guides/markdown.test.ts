import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { fromMarkdown } from '#core/guides/from-markdown.ts';
import { editionFields, partsIn, plainTextOf } from '#core/guides/structure.ts';
import { toMarkdown } from '#core/guides/to-markdown.ts';

const text = (words, ...marks) => ({ type: 'text', text: words, marks: marks.map((type) => ({ type })) });
const paragraph = (...content) => ({ type: 'paragraph', content });

/** Each character that is not a space, with its marks. */
const lettersOf = (blocks) =>
  partsIn(blocks).flatMap(({ text: words = '', marks = [] }) =>
    [...words.replaceAll(/\s/g, '')].map((letter) =>
      [letter, ...marks.map((mark) => mark.attrs?.href ?? mark.type).sort()].join(),
    ),
  );

test('every kind of block is read back as it was written', () => {
  const markdown = [
    '## 준비물',
    '3. 여권\n4. 사진\n\n   - 3.5×4.5cm',
    '> [!WARNING]\n> \n> Call [1345](tel:1345) **first**.',
    '| Fee | Note |\n| --- | --- |\n| 35,000 | cash<br>or card \\| transfer |',
    `![Form](attachment:${'a'.repeat(64)})`,
    '___',
    '```\n*135#\n```',
  ].join('\n\n');
  const blocks = fromMarkdown(markdown);
  expect(blocks.map(({ type }) => type).join()).toBe(
    'heading,orderedList,callout,table,image,horizontalRule,codeBlock',
  );
  expect(blocks[2].attrs).toEqual({ tone: 'warning' });
  expect(toMarkdown(blocks)).toBe(markdown);
});

test('bold that ends in a bracket stays bold before a Korean particle', () => {
  const written = [paragraph(text('외국인등록증(ARC)', 'bold'), text('을 9~16시에 받으세요'))];
  expect(lettersOf(fromMarkdown(toMarkdown(written)))).toEqual(lettersOf(written));
  expect(toMarkdown([paragraph(text('여권', 'bold'), text('을 9~16시에'))])).toBe('**여권**을 9~16시에');
});

test('HTML and script addresses are only text, and a picture on the web is only a link', () => {
  const hostile = '<img src=x onerror=alert(1)> [a](javascript:alert(1))';
  expect(fromMarkdown(hostile)).toEqual([paragraph({ type: 'text', text: hostile })]);
  expect(lettersOf(fromMarkdown('![m](https://example.org/map.png)'))).toEqual(['m,https://example.org/map.png']);
  const link = { type: 'text', text: 'a', marks: [{ type: 'link', attrs: { href: 'file:///etc/passwd' } }] };
  expect(lettersOf(editionFields.blocks.parse([paragraph(link)]))).toEqual(['a']);
  expect(editionFields.blocks.safeParse([{ type: 'iframe' }]).success).toBe(false);
});

test('plain text keeps its lines, also when indented', () => {
  expect(plainTextOf(fromMarkdown('Monday\nTuesday\n\n    Closed on 2*3 days'))).toBe(
    'Monday\nTuesday\nClosed on 2*3 days',
  );
});

const MARKUP = [...'*_~`[]()!#>-+=|:.\\&;<1 a가中।'];
const words = fc.string({ unit: fc.constantFrom(...MARKUP), minLength: 1, maxLength: 5 });
const marks = fc.subarray([
  { type: 'link', attrs: { href: 'https://example.org/a_(b)?c&amp;d' } },
  { type: 'bold' },
  { type: 'italic' },
  { type: 'strike' },
]);
const inline = fc.array(
  fc.oneof(
    { weight: 6, arbitrary: fc.record({ type: fc.constant('text'), text: words, marks }) },
    fc.constant({ type: 'hardBreak' }),
  ),
  { maxLength: 6 },
);

test('whatever is typed, in any emphasis and any block, is published letter for letter', async () => {
  const inside =
    (...types) =>
    (content) =>
      types.reduce((inner, type) => [{ type, content: inner }], content);
  const places = [
    inside('paragraph'),
    inside('heading'),
    inside('paragraph', 'listItem', 'orderedList', 'callout'),
    inside('paragraph', 'tableHeader', 'tableRow', 'table'),
  ];
  const property = fc.property(inline, fc.constantFrom(...places), (content, place) => {
    expect(lettersOf(fromMarkdown(toMarkdown(place(content))))).toEqual(lettersOf(place(content)));
  });
  await fc.assert(property, { numRuns: 3000, seed: 5 });
});

test('any text, however deeply nested, gives a structure that can be stored', async () => {
  const stored = z.object(editionFields);
  const isStorable = (markdown) => void stored.parse({ title: '', blocks: fromMarkdown(markdown) });
  await fc.assert(fc.property(fc.string({ unit: fc.constantFrom(...MARKUP, '\n', '\n\n', '> ', '- ') }), isStorable), {
    numRuns: 1000,
    seed: 5,
  });
  isStorable(`${'> - '.repeat(2000)}deep`);
  expect(plainTextOf(fromMarkdown(`${'> - '.repeat(20)}deep`))).toBe('deep');
});
