import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { AREAS } from '#core/areas.ts';
import { resourcePath } from '#core/resources.ts';
import { coreOf } from '#core/server/columns.ts';
import { labelKeysOf, valueKeysOf } from '../../../renderer/sync/field-labels.ts';

function textAt(name) {
  const [namespace, key] = name.split(':');
  const texts = JSON.parse(readFileSync(resourcePath('languages', 'en', `${namespace}.json`), 'utf8'));
  return key.split('.').reduce((within, part) => within?.[part], texts);
}

const kinds = AREAS.flatMap((area) => area.kinds ?? []);
const fields = kinds
  .filter(({ merge }) => merge !== 'append')
  .flatMap(({ name, schema }) => Object.entries(schema.shape).map(([field, type]) => [name, field, coreOf(type)]));
const isUnnamed = (keys) => typeof keys.map(textAt).find(Boolean) !== 'string';

test('every kind, and every field over which two desks can clash, has a name in the staff’s language', () => {
  expect(fields.filter(([kind, field]) => isUnnamed(labelKeysOf(kind, field)))).toEqual([]);
  expect(kinds.map(({ name }) => name).filter((name) => !textAt(`sync:kinds.${name}`))).toEqual([]);
});

test('so has every choice of such a field, but for levels and languages', () => {
  const choices = fields.flatMap(([kind, field, type]) => {
    const one = type instanceof z.ZodArray ? type.element : type;
    const isWorded = one instanceof z.ZodEnum && !/Level|Stage|language/.test(field);
    return isWorded ? one.options.map((value) => [kind, field, value]) : [];
  });
  expect(choices.length).toBeGreaterThan(100);
  expect(choices.filter((choice) => isUnnamed(valueKeysOf(...choice)))).toEqual([]);
});
