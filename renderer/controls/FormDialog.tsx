import { Button, Group, Modal, Stack } from '@mantine/core';
import type { FormEvent, ReactNode } from 'react';
import { useTranslation } from 'react-i18next';

interface Props {
  title: string;
  width?: number;
  saving: boolean;
  onSave(): void;
  onClose(): void;
  /** At the start of the row of buttons, such as Delete. */
  aside?: ReactNode;
  children: ReactNode;
}

/** A short form that takes effect all at once, when it is saved. */
export function FormDialog({ title, width = 620, saving, onSave, onClose, aside, children }: Props) {
  const { t } = useTranslation();
  function submit(event: FormEvent) {
    event.preventDefault();
    onSave();
  }
  return (
    <Modal opened size={width} title={title} closeOnClickOutside={false} onClose={onClose}>
      <Stack component="form" gap="sm" onSubmit={submit}>
        {children}
        <Group mt="xs" gap="xs">
          {aside}
          <Button variant="default" ml="auto" onClick={onClose}>
            {t('cancel')}
          </Button>
          <Button type="submit" loading={saving}>
            {t('save')}
          </Button>
        </Group>
      </Stack>
    </Modal>
  );
}
