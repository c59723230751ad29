import { Select, Stack, TagsInput, Text } from '@mantine/core';
import { memo } from 'react';
import { useTranslation } from 'react-i18next';
import { CATEGORIES } from '#core/guides/categories.ts';
import type { Details as Fields } from '#core/guides/guide.ts';
import { LIMITS } from '#core/guides/structure.ts';
import { useAutosave } from '../../controls/autosave.ts';
import { DayInput } from '../../controls/DayInput.tsx';
import { call, useAnswer } from '../../controls/operations.ts';
import { useCategoryName } from '../names.ts';
import classes from './editor.module.css';

/** What is the same in every language. It needs no publishing. */
export const Details = memo(function Details({ slug, details }: { slug: string; details: Fields }) {
  const { t } = useTranslation('guides');
  const categoryName = useCategoryName();
  const shelves = useAnswer('guides.shelves');
  const [fields, setFields] = useAutosave(details, (chosen, base) => {
    const changed = Object.entries(chosen).filter(([name, value]) => value !== base[name as keyof Fields]);
    return call('guides.setDetails', { slug, ...Object.fromEntries(changed) });
  });
  const categories = new Set([...CATEGORIES, ...shelves.categories.map(({ name }) => name)]);
  return (
    <div className={classes.pane}>
      <Stack p={20} style={{ overflow: 'auto' }}>
        <Select
          clearable
          label={t('details.category')}
          data={[...categories].map((value) => ({ value, label: categoryName(value) }))}
          value={fields.category ?? null}
          onChange={(category) => setFields({ ...fields, category })}
        />
        <TagsInput
          label={t('details.tags')}
          maxTags={LIMITS.tags}
          maxLength={60}
          limit={8}
          data={shelves.tags.map(({ name }) => name)}
          value={fields.tags ?? []}
          onChange={(tags) => setFields({ ...fields, tags })}
        />
        <DayInput
          clearable
          label={t('details.reviewBy')}
          description={t('details.reviewHint')}
          value={fields.reviewBy}
          onChange={(reviewBy) => setFields({ ...fields, reviewBy })}
        />
        <Text size="xs" c="dimmed">
          {t('new.slug')}: {slug}
        </Text>
      </Stack>
    </div>
  );
});
