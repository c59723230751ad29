import { ActionIcon, Button, Group, Menu } from '@mantine/core';
import { useHotkeys } from '@mantine/hooks';
import { Download, Ellipsis, ImageDown, Printer } from 'lucide-react';
import { useRef, useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { NamedFile } from '#core/operation.ts';
import { saveFile } from '../controls/files.ts';
import { printPdf, savePdfAsImage } from './output.ts';

export type Purpose = 'export' | 'print';

const WAYS = {
  save: { purpose: 'export', send: saveFile },
  image: { purpose: 'export', send: savePdfAsImage },
  print: { purpose: 'print', send: ({ bytes }) => printPdf(bytes) },
  printNow: { purpose: 'print', send: ({ bytes }) => printPdf(bytes, { dialog: false }) },
} satisfies Record<string, { purpose: Purpose; send(file: NamedFile): Promise<boolean> }>;

interface Props {
  /** Gives the file once a way out is chosen, which is the moment to log it. Nothing, to stop. */
  file(purpose: Purpose): NamedFile | undefined | Promise<NamedFile | undefined>;
  disabled?: boolean;
}

/** Print (Ctrl+P) and Save (Ctrl+S), with printing at once and saving as a picture in a menu. */
export function PdfActions({ file, disabled }: Props) {
  const { t } = useTranslation(['pdf', 'common']);
  const row = useRef<HTMLDivElement>(null);
  const [busy, setBusy] = useState<keyof typeof WAYS>();
  const go = (way: keyof typeof WAYS) => async () => {
    if (busy ?? disabled) return;
    setBusy(way);
    try {
      const made = await file(WAYS[way].purpose);
      if (made) await WAYS[way].send(made);
    } finally {
      setBusy(undefined);
    }
  };
  const physical = { usePhysicalKeys: true };
  // While a dialog is open, the keys are not those of the page behind it.
  const onKey = (way: keyof typeof WAYS) => () => {
    if (row.current?.closest('[role=dialog]') ?? !document.querySelector('[role=dialog][aria-modal]')) void go(way)();
  };
  useHotkeys(
    [
      ['mod+P', onKey('print'), physical],
      ['mod+S', onKey('save'), physical],
    ],
    [],
  );
  return (
    <Group ref={row} gap="xs" justify="flex-end">
      <Menu position="bottom-end">
        <Menu.Target>
          <ActionIcon
            variant="default"
            size="input-sm"
            aria-label={t('otherWays')}
            disabled={disabled}
            loading={busy === 'image' || busy === 'printNow'}
          >
            <Ellipsis />
          </ActionIcon>
        </Menu.Target>
        <Menu.Dropdown>
          <Menu.Item leftSection={<Printer />} onClick={go('printNow')}>
            {t('printNow')}
          </Menu.Item>
          <Menu.Item leftSection={<ImageDown />} onClick={go('image')}>
            {t('saveImage')}
          </Menu.Item>
        </Menu.Dropdown>
      </Menu>
      <Button
        variant="default"
        leftSection={<Printer />}
        disabled={disabled}
        loading={busy === 'print'}
        onClick={go('print')}
      >
        {t('common:print')}
      </Button>
      <Button leftSection={<Download />} disabled={disabled} loading={busy === 'save'} onClick={go('save')}>
        {t('savePdf')}
      </Button>
    </Group>
  );
}
