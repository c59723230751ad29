import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { AREAS } from '#core/areas.ts';
import { resourcePath } from '#core/resources.ts';
import { labelKeysOf } from '../../../renderer/sync/field-labels.ts';

function textAt(name) {
  const [namespace, key] = name.split(':');
  const texts = JSON.parse(readFileSync(resourcePath('languages', 'en', `${namespace}.json`), 'utf8'));
  return key.split('.').reduce((within, part) => within?.[part], texts);
}

test('every kind, and every field over which two desks can clash, has a name in the staff’s language', () => {
  const kinds = AREAS.flatMap((area) => area.kinds ?? []);
  const fields = kinds
    .filter(({ merge }) => merge !== 'append')
    .flatMap(({ name, schema }) => Object.keys(schema.shape).map((field) => [name, field]));
  expect(
    fields.filter(
      (field) =>
        typeof labelKeysOf(...field)
          .map(textAt)
          .find(Boolean) !== 'string',
    ),
  ).toEqual([]);
  expect(kinds.map(({ name }) => name).filter((name) => !textAt(`sync:kinds.${name}`))).toEqual([]);
});
