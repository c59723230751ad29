import { Button, Menu } from '@mantine/core';
import { useFileDialog, useWindowEvent } from '@mantine/hooks';
import { ChevronDown } from 'lucide-react';
import { useState, useTransition } from 'react';
import { useTranslation } from 'react-i18next';
import type { SheetSource } from '#core/sheets/sheet.ts';
import { readFile, saveFile } from '../../controls/files.ts';
import { showDone, showFailure } from '../../controls/notify.tsx';
import { call, useCommand } from '../../controls/operations.ts';
import { navigate } from '../../controls/route.ts';
import { sheetOf } from '../../sheets/incoming.ts';
import { TakeIn } from './TakeIn.tsx';

const GUIDE_FILES = ['.jsonl', '.ndjson', '.md', '.markdown', '.zip'];

const holdsGuides = ({ name }: File) => GUIDE_FILES.some((extension) => name.toLowerCase().endsWith(extension));

/** Files in and out, from a menu or dropped on the window. */
export function Files() {
  const { t } = useTranslation('guides');
  const [takingIn, setTakingIn] = useState<{ initial?: SheetSource }>();
  const [isBusy, whileBusy] = useTransition();
  const exporting = useCommand('guides.export', { onSuccess: saveFile });

  async function takeEach(files: File[]) {
    const total = { added: 0, updated: 0, unchanged: 0 };
    for (const file of files.filter(holdsGuides)) {
      const counts = await call('guides.import', { file: await readFile(file) });
      for (const outcome of ['added', 'updated', 'unchanged'] as const) total[outcome] += counts[outcome];
    }
    if (files.some(holdsGuides)) showDone(t('files.imported', total));
    const returned = files.find((file) => !holdsGuides(file));
    if (returned) setTakingIn({ initial: await sheetOf(returned) });
  }
  const take = (files?: FileList | null) => whileBusy(() => takeEach([...(files ?? [])]).catch(showFailure));
  const chooser = useFileDialog({ accept: GUIDE_FILES.join(), resetOnOpen: true, onChange: take });
  useWindowEvent('dragover', (event) => event.preventDefault());
  useWindowEvent('drop', (event) => {
    event.preventDefault();
    if (!takingIn) take(event.dataTransfer?.files);
  });

  return (
    <>
      <Menu position="bottom-end">
        <Menu.Target>
          <Button variant="default" rightSection={<ChevronDown />} loading={isBusy || exporting.isPending}>
            {t('files.title')}
          </Button>
        </Menu.Target>
        <Menu.Dropdown>
          <Menu.Item onClick={() => navigate('guide-work', { dialog: 'handOut' })}>{t('handOut.title')}</Menu.Item>
          <Menu.Item onClick={() => setTakingIn({})}>{t('takeIn.title')}</Menu.Item>
          <Menu.Divider />
          <Menu.Item onClick={chooser.open}>{t('files.import')}</Menu.Item>
          <Menu.Item onClick={() => exporting.mutate({ format: 'jsonl' })}>{t('files.jsonLines')}</Menu.Item>
          <Menu.Item onClick={() => exporting.mutate({ format: 'zip' })}>{t('files.markdown')}</Menu.Item>
        </Menu.Dropdown>
      </Menu>
      {takingIn && <TakeIn {...takingIn} onClose={() => setTakingIn(undefined)} />}
    </>
  );
}
