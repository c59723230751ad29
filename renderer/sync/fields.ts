// The fields and values of any record, as a person reads them.
import { useTranslation } from 'react-i18next';
import { useFormats, useLanguages } from '../controls/language.ts';
import { isBookkeeping, LABEL_NAMESPACES, labelKeysOf, valueKeysOf } from './field-labels.ts';
import { spacedOut } from './wording.ts';

const CODE = /^[\w-]+$/;
const LANGUAGE = /^(language|authored)$/;
const INSTANT = /^(at|since|\w+At)$/;

export function useFieldNames() {
  const { t, i18n } = useTranslation(['sync', ...LABEL_NAMESPACES] as ['sync']);
  const languages = useLanguages();
  const { moment } = useFormats();
  const languageNamed = (name: string) => languages.find(({ code }) => code === name)?.name;
  return (kind: string) => {
    const field = (name: string) => languageNamed(name) ?? i18n.t(labelKeysOf(kind, name), spacedOut(name));
    /** A field, or a field and one of its languages. */
    const path = (names: string[]) => (names.length === 0 ? t('conflict.whole') : names.map(field).join(' · '));
    /** The name of a choice; undefined for what is shown as it is written. */
    function choice(name: string, value: string): string | undefined {
      if (LANGUAGE.test(name)) return languageNamed(value);
      const keys = CODE.test(value) ? valueKeysOf(kind, name, value) : [];
      return keys
        .map((key): unknown => i18n.t(key, ''))
        .find((text): text is string => typeof text === 'string' && text !== '');
    }
    return { field, path, choice, moment, isShown: (name: string) => !isBookkeeping(kind, name) };
  };
}

type Wording = ReturnType<ReturnType<typeof useFieldNames>>;

/** Any value of a record as lines that a person can compare. Rich text gives its words. `name` is its field's. */
export function readable(value: unknown, wording: Wording, name = ''): string {
  if (value === null || value === undefined) return '';
  if (typeof value === 'boolean') return value ? '✓' : '✗';
  if (typeof value === 'number' && value > 0 && value < 1e14 && INSTANT.test(name)) return wording.moment(value);
  if (typeof value === 'string') return wording.choice(name, value) ?? value;
  if (typeof value !== 'object') return String(value);
  if (Array.isArray(value)) {
    const isInline = value.some((each) => each?.type === 'text');
    return value.map((each) => readable(each, wording, name)).join(isInline ? '' : '\n');
  }
  if ('type' in value && 'text' in value) return String(value.text);
  if ('type' in value && 'content' in value) return readable(value.content, wording);
  return Object.entries(value)
    .filter(([field]) => wording.isShown(field))
    .map(([field, inner]) => [wording.field(field), readable(inner, wording, field)] as const)
    .filter(([, text]) => text !== '')
    .map(([label, text]) => `${label}: ${text.replaceAll('\n', '\n    ')}`)
    .join('\n');
}
