// What a translator needs beside their own text: the source, what has changed in it, and its fixed terms.
import { Badge, Button, Checkbox, Group, Text } from '@mantine/core';
import { Check, TriangleAlert } from 'lucide-react';
import { memo, useDeferredValue, useMemo, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { fingerprintOf, printOf, printsIn, segmentsOf } from '#core/guides/fingerprint.ts';
import { checkTerms } from '#core/guides/glossary.ts';
import { type Edition, paragraphsIn, type Part, wordsIn } from '#core/guides/structure.ts';
import { call, useLiveAnswer } from '../../controls/operations.ts';
import { useLanguageName } from '../names.ts';
import { StoredProse } from '../StoredProse.tsx';
import { Changes } from './Changes.tsx';
import type { Opened } from './opened.ts';
import prose from '../prose.module.css';
import classes from './editor.module.css';

export const Source = memo(function Source({
  opened,
  beforeConfirm,
}: {
  opened: Opened;
  beforeConfirm(): Promise<boolean>;
}) {
  const { t } = useTranslation('guides');
  const nameOf = useLanguageName();
  const { slug, language, authored, source, basis, sourceMoved, earlierSource } = opened;
  const [comparing, setComparing] = useState(false);
  const translated = new Set(printsIn(basis ?? ''));
  const isChanged = (paragraph: Part) => sourceMoved && !translated.has(printOf(paragraph));
  const [titleChanged] = segmentsOf(source).map(isChanged);
  const confirm = async () =>
    (await beforeConfirm()) && call('guides.confirm', { slug, language, source: fingerprintOf(source) });

  return (
    <section className={classes.pane} aria-label={t('editor.source')}>
      <div className={classes.bar}>
        <Text size="sm" c="dimmed" mr="auto">
          {t('editor.source')} · {nameOf(authored)}
        </Text>
        {earlierSource && (
          <Checkbox label={t('editor.compare')} checked={comparing} onChange={() => setComparing(!comparing)} />
        )}
      </div>
      <div className={classes.sheet} tabIndex={0}>
        {earlierSource && comparing ? (
          <Changes before={earlierSource} after={source} lang={authored} />
        ) : (
          <>
            <h2 className={prose.title} lang={authored} data-changed={titleChanged || undefined}>
              {source.title}
            </h2>
            <StoredProse blocks={source.blocks} lang={authored} under={2} isChanged={isChanged} />
          </>
        )}
      </div>
      {sourceMoved && (
        <div className={classes.moved} role="note">
          <Group justify="space-between" gap="xs">
            {t('editor.sourceMoved')}
            <Button size="xs" variant="default" leftSection={<Check />} onClick={confirm}>
              {t('editor.confirm')}
            </Button>
          </Group>
        </div>
      )}
    </section>
  );
});

export function Terms({ opened: { source, authored, language }, text }: { opened: Opened; text: Edition }) {
  const { t } = useTranslation('guides');
  const { data: terms } = useLiveAnswer('guides.terms', undefined);
  const typed = useDeferredValue(text);
  const checked = useMemo(
    () => checkTerms(terms ?? [], { language: authored, text: wordsIn(source) }, { language, text: wordsIn(typed) }),
    [terms, authored, source, language, typed],
  );
  if (checked.length === 0) return null;
  const hasBegun = paragraphsIn(typed.blocks).length > 0;
  return (
    <Group className={classes.terms} gap={6} role="group" aria-label={t('glossary.title')}>
      <Text size="xs" c="dimmed" role="status">
        {t(hasBegun && checked.some(({ isKept }) => !isKept) ? 'glossary.warning' : 'glossary.title')}
      </Text>
      {checked.map(({ term, expected, isKept }) => (
        <Badge
          key={term}
          color={isKept || !hasBegun ? 'gray' : 'orange'}
          leftSection={isKept ? <Check /> : hasBegun && <TriangleAlert />}
        >
          <span lang={authored}>{term}</span> → <span lang={language}>{expected}</span>
        </Badge>
      ))}
    </Group>
  );
}
