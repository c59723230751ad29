import { Chip, Group, VisuallyHidden } from '@mantine/core';
import { PenLine } from 'lucide-react';
import { useId } from 'react';
import { useTranslation } from 'react-i18next';
import type { Translated } from '#core/language/translated.ts';
import { useLanguages } from '../controls/language.ts';

interface Props {
  value: string;
  onChange(code: string): void;
  /** What the fields below hold. */
  texts: Translated[];
}

/** Picks the language of the fields below, and marks those that have text, so that none is overlooked in an edit. */
export function LanguageTabs({ value, onChange, texts }: Props) {
  const { t } = useTranslation('marketplace');
  const group = useId();
  const names = new Map(useLanguages().map(({ code, name }) => [code, name]));
  // A website may write in a language that this desk has not installed.
  const codes = new Set([...names.keys(), ...texts.flatMap(Object.keys)]);
  return (
    <Group gap={4} role="radiogroup" aria-label={t('form.textLanguage')}>
      {[...codes].map((code) => (
        <Chip
          key={code}
          type="radio"
          name={group}
          size="xs"
          radius="sm"
          icon={null}
          styles={{ label: { paddingInline: 8 } }}
          checked={code === value}
          onChange={() => onChange(code)}
        >
          <span lang={code}>{names.get(code) ?? code}</span>
          {texts.some((text) => text[code]?.trim()) && (
            <>
              <PenLine style={{ marginInlineStart: 4 }} />
              <VisuallyHidden>{t('form.written')}</VisuallyHidden>
            </>
          )}
        </Chip>
      ))}
    </Group>
  );
}
