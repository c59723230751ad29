// Units of translation as a workbook or as XLIFF. Each carries its own key, so rows may be sorted, split or pasted.
import { type Element, xml2js } from 'xml-js';
import { languageCode } from '../language/language.ts';
import { Refusal } from '../refusal.ts';
import { readWorkbook } from '../sheets/read.ts';
import { readRows, wholly } from '../sheets/rows.ts';
import { LIMITS, type SheetSource } from '../sheets/sheet.ts';
import { findTables } from '../sheets/table.ts';
import { decodeText } from '../sheets/text.ts';
import { writeWorkbook } from '../sheets/write.ts';
import type { Unit } from './hand-off.ts';

const KEY = /^([\w-]+):(\d+):([0-9a-f]{8}):(.+)$/is;
const DEEPEST_XML = 40;

const COLUMNS = {
  source: { aliases: ['Source', '원문', 'original'] },
  target: { aliases: ['Translation', '번역', '번역문'] },
  key: { aliases: ['Key', 'id', '키'], required: true },
};

const keyOf = ({ language, place, print, slug }: Unit) => `${language}:${place}:${print}:${slug}`;

function unitAt(key: string, target: string): Unit | undefined {
  const [, language = '', place, print = '', slug = ''] = KEY.exec(key.trim()) ?? [];
  if (!languageCode.safeParse(language).success) return undefined;
  return { slug, language, place: Number(place), print: print.toLowerCase(), source: '', target };
}

export function toWorkbook(units: Unit[], language: string): Promise<Uint8Array> {
  const header = ['Source', `Translation (${language})`, 'Key (do not change)'];
  const rows = [header, ...units.map((unit) => [unit.source, unit.target, keyOf(unit)])];
  return writeWorkbook([{ name: language, rows, widths: [80, 80, 20] }]);
}

const escape = (text: string) => text.replaceAll(/[&<>"]/g, (character) => `&#${character.codePointAt(0)};`);

/** XLIFF 1.2, which every translation tool reads. */
export function toXliff(units: Unit[], authoredOf: (slug: string) => string): Uint8Array {
  const files = [...Map.groupBy(units, ({ slug }) => slug)].flatMap(([slug, inFile]) => [
    `  <file original="${escape(slug)}" datatype="plaintext" source-language="${escape(authoredOf(slug))}" target-language="${inFile[0]?.language}">`,
    '    <body>',
    ...inFile.flatMap((unit) => [
      `      <trans-unit id="${escape(keyOf(unit))}" xml:space="preserve">`,
      `        <source>${escape(unit.source)}</source>`,
      `        <target state="${unit.target ? 'translated' : 'needs-translation'}">${escape(unit.target)}</target>`,
      '      </trans-unit>',
    ]),
    '    </body>',
    '  </file>',
  ]);
  const root = '<xliff version="1.2" xmlns="urn:oasis:names:tc:xliff:document:1.2">';
  return new TextEncoder().encode(['<?xml version="1.0" encoding="UTF-8"?>', root, ...files, '</xliff>\n'].join('\n'));
}

const nameOf = ({ name = '' }: Element) => name.replace(/^.*:/, '');

/** The outermost elements of these names. Suggestions from a translation memory are not the translator's words. */
function find(parent: Element, names: string[], depth = 0): Element[] {
  if (depth > DEEPEST_XML) throw new Refusal('sheets.tooDeep', { limit: DEEPEST_XML });
  return (parent.elements ?? [])
    .filter((child) => !['alt-trans', 'matches'].includes(nameOf(child)))
    .flatMap((child) => (names.includes(nameOf(child)) ? child : find(child, names, depth + 1)));
}

/** Tools wrap sentences in markers of their own, so text is gathered from every level. */
const textIn = (element: Element) =>
  find(element, [''])
    .map(({ text, cdata }) => String(text ?? cdata ?? ''))
    .join('');

/** Reads 1.2, and 2.0, which some tools save instead. */
function fromXliff(xml: string): Unit[] {
  // The parser takes a file that was cut short for a whole one.
  if (!/<\/(\w+:)?xliff\s*>/.test(xml)) throw new Refusal('guides.badXliff', { detail: '</xliff>' });
  let document: Element;
  try {
    document = xml2js(xml, { captureSpacesBetweenElements: true }) as Element;
  } catch (cause) {
    throw new Refusal('guides.badXliff', { detail: (cause as Error).message.replaceAll('\n', ', ') }, { cause });
  }
  const elements = find(document, ['trans-unit', 'unit']);
  if (elements.length > LIMITS.rows) throw new Refusal('sheets.tooManyRows', { limit: LIMITS.rows });
  return elements.map((element) => {
    const key = String(element.attributes?.id);
    const pieces = nameOf(element) === 'unit' ? find(element, ['segment', 'ignorable']) : [element];
    const targets = pieces.flatMap((piece) => find(piece, [nameOf(piece) === 'ignorable' ? 'source' : 'target']));
    const unit = unitAt(key, targets.map(textIn).join(''));
    if (!unit) throw new Refusal('guides.unknownKey', { value: key.slice(0, 60) });
    return unit;
  });
}

export async function readUnits(source: SheetSource): Promise<Unit[]> {
  const { content, name = '', encoding } = source;
  if (/\.(\w*xliff|xlf)$/i.test(name)) {
    return fromXliff(typeof content === 'string' ? content : decodeText(content, encoding).text);
  }
  return findTables(await readWorkbook(source), COLUMNS, source).flatMap((table) => {
    if (table.positions.target === undefined) {
      throw new Refusal('sheets.missingColumns', { columns: 'Translation', row: table.headerRow + 1 });
    }
    return wholly(
      readRows(
        table,
        (row) => unitAt(row.text('key'), row.text('target')) ?? void row.reject('key', 'guides.unknownKey'),
      ),
    );
  });
}
