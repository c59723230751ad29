import { Group, Modal } from '@mantine/core';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { NamedFile } from '#core/operation.ts';
import { Boundary } from '../controls/Boundary.tsx';
import { PdfActions, type Purpose } from './PdfActions.tsx';
import { PdfPreview } from './PdfPreview.tsx';
import classes from './pdf.module.css';

interface Props {
  /** It is open while there is one. */
  file: NamedFile | null | undefined;
  onClose(): void;
  /** Awaited before the file is saved or printed, to log that. */
  onSend?(purpose: Purpose): unknown;
  /** At the start of the row of buttons, such as a choice of language. */
  children?: ReactNode;
}

/** A finished PDF, with the ways to save and print it. */
export function PdfModal({ file, onClose, onSend, children }: Props) {
  const { t } = useTranslation();
  if (!file) return null;
  const send = async (purpose: Purpose) => {
    await onSend?.(purpose);
    return file;
  };
  return (
    <Modal
      opened
      size={820}
      title={file.name.replace(/\.pdf$/i, '')}
      closeButtonProps={{ 'aria-label': t('close') }}
      classNames={{ body: classes.modal }}
      onClose={onClose}
    >
      {/* Above the pages, where the note that a file was saved does not cover them. */}
      <Group px="md" pb="sm" justify="space-between">
        <Group gap="xs">{children}</Group>
        <PdfActions file={send} />
      </Group>
      <Boundary resetOn={file}>
        <PdfPreview bytes={file.bytes} />
      </Boundary>
    </Modal>
  );
}
