import { Badge, Group, ScrollArea, Stack, Text } from '@mantine/core';
import { type DragEvent, useState, useTransition } from 'react';
import { useTranslation } from 'react-i18next';
import { readFile } from '../../controls/files.ts';
import { showDone, showFailure } from '../../controls/notify.tsx';
import { call, type Input, type Output, useCommand } from '../../controls/operations.ts';
import { useLanguageName } from '../names.ts';
import { FormDialog } from './dialogs.tsx';

const GUIDE_FILE = /\.(jsonl?|ndjson|md|markdown)$/i;

interface Returned {
  source: Input<'guides.takeIn'>;
  report: Output<'guides.takeIn'>;
}

/** Takes chosen or dropped files. Guides are imported at once; a translator's work is shown first. */
export function useGuideFiles() {
  const { t } = useTranslation('guides');
  const [waiting, setWaiting] = useState<Returned[]>([]);
  const [isBusy, whileBusy] = useTransition();

  async function takeEach(chosen: File[]) {
    const total = { added: 0, updated: 0, unchanged: 0 };
    for (const each of chosen) {
      const file = await readFile(each);
      if (GUIDE_FILE.test(file.name)) {
        const counts = await call('guides.import', { file });
        for (const outcome of ['added', 'updated', 'unchanged'] as const) total[outcome] += counts[outcome];
      } else {
        const source = { name: file.name, content: file.bytes };
        const report = await call('guides.takeIn', { ...source, dryRun: true });
        setWaiting((others) => [...others, { source, report }]);
      }
    }
    if (Object.values(total).some(Boolean)) showDone(t('files.imported', total));
  }

  const take = (chosen: File[]) => whileBusy(() => takeEach(chosen).catch(showFailure));
  const dropTarget = {
    onDragOver: (event: DragEvent) => event.preventDefault(),
    onDrop(event: DragEvent) {
      event.preventDefault();
      take([...event.dataTransfer.files]);
    },
  };
  const preview = waiting[0] && <TakeIn {...waiting[0]} onClose={() => setWaiting((all) => all.slice(1))} />;
  return { take, isBusy, dropTarget, preview };
}

function TakeIn({ source, report: { drafts, gone }, onClose }: Returned & { onClose(): void }) {
  const { t } = useTranslation('guides');
  const nameOf = useLanguageName();
  const takeIn = useCommand('guides.takeIn', {
    onSuccess() {
      showDone(t('takeIn.done'));
      onClose();
    },
  });
  return (
    <FormDialog
      size={640}
      title={t('takeIn.title')}
      action={t('takeIn.apply')}
      busy={takeIn.isPending}
      onSubmit={() => takeIn.mutate(source)}
      onClose={onClose}
    >
      <ScrollArea.Autosize mah="50vh" viewportProps={{ tabIndex: 0 }}>
        <Stack gap="sm">
          {drafts.map(({ slug, language, title, moved, untranslated, terms, replacesDraft }) => (
            <Group key={`${language} ${slug}`} gap={6}>
              <Text size="sm" w="100%">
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
      </ScrollArea.Autosize>
    </FormDialog>
  );
}
