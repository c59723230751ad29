// The fields and values of any record, as a person reads them.
import { useTranslation } from 'react-i18next';
import { useFormats, useLanguages } from '../controls/language.ts';
import { LABEL_NAMESPACES, labelKeysOf } from './field-labels.ts';
import { spacedOut } from './wording.ts';

export function useFieldNames() {
  const { t, i18n } = useTranslation(['sync', ...LABEL_NAMESPACES] as ['sync']);
  const languages = useLanguages();
  const { moment } = useFormats();
  return (kind: string) => {
    const field = (name: string) =>
      languages.find(({ code }) => code === name)?.name ?? i18n.t(labelKeysOf(kind, name), spacedOut(name));
    /** A field, or a field and one of its languages. */
    const path = (names: string[]) => (names.length === 0 ? t('conflict.whole') : names.map(field).join(' · '));
    return { field, path, moment };
  };
}

const INSTANT = /^(at|since|\w+At)$/;

interface Wording {
  field(name: string): string;
  moment(instant: number): string;
}

/** Any value of a record as lines that a person can compare. Rich text gives its words. `name` is its field's. */
export function readable(value: unknown, wording: Wording, name = ''): string {
  if (value === null || value === undefined) return '';
  if (typeof value === 'boolean') return value ? '✓' : '✗';
  if (typeof value === 'number' && value > 0 && value < 1e14 && INSTANT.test(name)) return wording.moment(value);
  if (typeof value !== 'object') return String(value);
  if (Array.isArray(value)) {
    const isInline = value.some((each) => each?.type === 'text');
    return value.map((each) => readable(each, wording)).join(isInline ? '' : '\n');
  }
  if ('type' in value && 'text' in value) return String(value.text);
  if ('type' in value && 'content' in value) return readable(value.content, wording);
  return Object.entries(value)
    .map(([field, inner]) => [wording.field(field), readable(inner, wording, field)] as const)
    .filter(([, text]) => text !== '')
    .map(([label, text]) => `${label}: ${text.replaceAll('\n', '\n    ')}`)
    .join('\n');
}
