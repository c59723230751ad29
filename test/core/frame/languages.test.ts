import { globSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { parseSync, Visitor } from 'vite';
import { describe, expect, test } from 'vitest';
import { collatorOf } from '#core/language/collation.ts';
import { Languages } from '#core/language/languages.ts';
import { resolveCard, resolveText } from '#core/language/translated.ts';
import { root } from '#test/support/scratch.ts';

const languages = new Languages();
const files = (pattern) => globSync(pattern, { cwd: root });
const read = (path) => readFileSync(join(root, path), 'utf8');
const PLURAL = /_(zero|one|two|few|many|other)$/;

function textsIn(folder) {
  const leaves = (value, key) =>
    typeof value === 'object'
      ? Object.entries(value).flatMap(([name, inner]) => leaves(inner, `${key}.${name}`))
      : [[key, value]];
  const named = files(`${folder}/*.json`).filter((path) => !path.endsWith('/language.json'));
  return new Map(named.flatMap((path) => leaves(JSON.parse(read(path)), basename(path, '.json'))));
}

const english = textsIn('resources/languages/en');
const placeholders = (text) => [...new Set(String(text).match(/{{(?!count)[^}]*}}/g))].sort();

describe.each(files('resources/language{s,-packs}/*'))('%s', (folder) => {
  const texts = textsIn(folder);

  test('has every text, in each of its plural forms, and no other', () => {
    const { pluralCategories } = new Intl.PluralRules(basename(folder)).resolvedOptions();
    const expected = [...english.keys()].flatMap((key) =>
      PLURAL.test(key) ? pluralCategories.map((form) => key.replace(PLURAL, `_${form}`)) : [key],
    );
    const wanted = new Set(expected);
    expect([...wanted].filter((key) => String(texts.get(key) ?? '').trim() === '')).toEqual([]);
    expect([...texts.keys()].filter((key) => !wanted.has(key))).toEqual([]);
  });

  test('has the placeholders that English has', () => {
    const differing = [...texts].filter(
      ([key, text]) => String(placeholders(text)) !== String(placeholders(english.get(key.replace(PLURAL, '_other')))),
    );
    expect(differing).toEqual([]);
  });
});

const SHOWN = /^(label|title|placeholder|description|alt|aria-label|hint|error|message|nothingFoundMessage)$/;

/** Words written into JSX, where a text of the language files belongs. */
function literalsIn(path, source) {
  const found = [];
  const look = (node) => {
    if (node?.type === 'JSXExpressionContainer') return look(node.expression);
    if (node?.type === 'ConditionalExpression') return [node.consequent, node.alternate].forEach(look);
    if (node?.type === 'LogicalExpression') return look(node.right);
    const text = node?.type === 'TemplateLiteral' ? node.quasis.map(({ value }) => value.raw).join(' ') : node?.value;
    // Keys, units, initials and addresses, such as F2, GB, PDF or postgres://…, are the same in every language.
    if (typeof text === 'string' && /\p{Ll}{2}|\p{Lo}/u.test(text.replace(/^[a-z]+:\S+$/, '')))
      found.push(`${path}: ${text.trim()}`);
  };
  new Visitor({
    JSXElement: ({ children }) => children.forEach(look),
    JSXFragment: ({ children }) => children.forEach(look),
    JSXAttribute: ({ name, value }) => SHOWN.test(name.name) && look(value),
  }).visit(parseSync(path, source).program);
  return found;
}

test('no screen has a literal text', () => {
  expect(literalsIn('a.tsx', `<b title="Save">{ok ? '저장' : t('save')} now</b>`)).toHaveLength(3);
  expect(files('renderer/**/*.tsx').flatMap((path) => literalsIn(path, read(path)))).toEqual([]);
});

test('every refusal has a text', () => {
  const raised = files('{core,main,renderer}/**/*.{ts,tsx}').flatMap((path) =>
    [...read(path).matchAll(/(?:Refusal|refuse)\(\s*'(\w+)\.([\w.]+)'/g)].map(
      ([, area, cause]) => `${area}.errors.${cause}`,
    ),
  );
  expect(raised.length).toBeGreaterThan(50);
  expect(raised.filter((key) => !english.has(key) && !english.has(`${key}_other`))).toEqual([]);
});

test.each([
  ['ko', '1,234,567원', '2027년 1월 2일'],
  ['en', '₩1,234,567', '2 January 2027'],
  ['zh-Hans', '1,234,567韩元', '2027年1月2日'],
  ['vi', '1.234.567 ₩', '2 tháng 1, 2027'],
  ['ru', '1 234 567 ₩', '2 января 2027'],
  ['ne', '₩12,34,567', '2027 जनवरी 2'],
  ['uz', '1 234 567 ₩', '2027-yil 2-yanvar'],
])('%s writes amounts and dates its own way, on Seoul’s day', (code, amount, date) => {
  const { won, day } = languages.formats(code);
  expect(won(1_234_567).replaceAll('\u00A0', ' ')).toBe(amount);
  expect(day(Date.parse('2027-01-01T15:00Z'))).toBe(date);
});

test('what a user wrote is never taken for a template', () => {
  const name = '$t(cancel) {{megabytes}} <b>';
  expect(languages.t('en', 'common')('savedAs', { name })).toBe(`Saved as ${name}.`);
});

test('Uzbek sorts its digraphs after z', () => {
  expect(['Shahar', 'Oʻqish', 'Zarur', 'Ovqat', 'Sugʻurta'].sort(collatorOf(languages.get('uz')))).toEqual([
    'Ovqat',
    'Sugʻurta',
    'Zarur',
    'Oʻqish',
    'Shahar',
  ]);
});

test('content falls back to the language it was written in, then to English, and a blank is no translation', () => {
  expect(resolveText({ vi: ' ', ko: '은행', en: 'Bank' }, 'vi', 'ko')).toEqual({
    value: '은행',
    locale: 'ko',
    fellBack: true,
  });
  expect(resolveText({ ko: '', en: 'Bank' }, 'vi', 'ko')).toMatchObject({ locale: 'en' });
  const card = resolveCard({ title: { en: 'Bank', ko: '은행' }, body: { ko: '본문' } }, 'en', 'ko');
  expect(card.value).toEqual({ title: '은행', body: '본문' });
});
