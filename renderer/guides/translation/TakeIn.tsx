import { Badge, Group, Stack, Text } from '@mantine/core';
import { useTranslation } from 'react-i18next';
import type { SheetSource } from '#core/sheets/sheet.ts';
import { showDone } from '../../controls/notify.tsx';
import { call } from '../../controls/operations.ts';
import { ImportDialog } from '../../sheets/ImportDialog.tsx';
import { useLanguageName } from '../names.ts';

const preview = async (source: SheetSource) => ({
  ...(await call('guides.takeIn', { ...source, dryRun: true })),
  problems: [],
  problemCount: 0,
});

/** A translator's workbook or XLIFF, with what to look at before it becomes drafts. */
export function TakeIn(props: { initial?: SheetSource; onClose(): void }) {
  const { t } = useTranslation('guides');
  const nameOf = useLanguageName();
  async function apply(source: SheetSource) {
    await call('guides.takeIn', source);
    showDone(t('takeIn.done'));
  }
  return (
    <ImportDialog
      {...props}
      title={t('takeIn.title')}
      hint={t('takeIn.hint')}
      alsoAccepts={['.xlf', '.xliff', '.sdlxliff']}
      preview={preview}
      apply={apply}
      blocked={({ drafts }) => drafts.length === 0}
    >
      {({ drafts, gone }) => (
        <Stack gap="sm">
          <Text size="sm" c="dimmed">
            {t('takeIn.hint')}
          </Text>
          {drafts.map(({ slug, language, title, moved, untranslated, terms, replacesDraft }) => (
            <Group key={`${language} ${slug}`} gap={6}>
              <Text size="sm" mr="xs">
                <b lang={language}>{title || slug}</b> · {nameOf(language)}
              </Text>
              {moved > 0 && <Badge color="orange">{t('takeIn.moved', { number: moved })}</Badge>}
              {untranslated > 0 && <Badge color="orange">{t('takeIn.untranslated', { number: untranslated })}</Badge>}
              {replacesDraft && <Badge color="orange">{t('takeIn.replacesDraft')}</Badge>}
              {terms.map((term) => (
                <Badge key={term} color="yellow">
                  {t('glossary.warning')} {term}
                </Badge>
              ))}
            </Group>
          ))}
          {gone.length > 0 && (
            <Text size="sm" c="red">
              {t('takeIn.gone', { slugs: gone.join(', ') })}
            </Text>
          )}
        </Stack>
      )}
    </ImportDialog>
  );
}
