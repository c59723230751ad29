import { ActionIcon, Group } from '@mantine/core';
import { ArrowDown, ArrowUp, Trash2 } from 'lucide-react';
import { useTranslation } from 'react-i18next';

interface Props {
  /** Of the row, so that each button's name says what it acts on. */
  name: string;
  first?: boolean;
  last?: boolean;
  onMove?(by: -1 | 1): void;
  onRemove?(): void;
}

export function RowActions({ name, first, last, onMove, onRemove }: Props) {
  const { t } = useTranslation('students');
  const look = { variant: 'subtle', color: 'gray' };
  // Not `disabled`: a row moved to the end would take the keyboard's focus with it.
  const arrow = (by: -1 | 1, atEnd?: boolean) => ({
    ...look,
    'aria-disabled': atEnd,
    opacity: atEnd ? 0.3 : 1,
    onClick: () => atEnd || onMove?.(by),
  });
  return (
    <Group gap={0} wrap="nowrap" ml="auto">
      {onMove && (
        <>
          <ActionIcon {...arrow(-1, first)} aria-label={t('row.up', { name })}>
            <ArrowUp />
          </ActionIcon>
          <ActionIcon {...arrow(1, last)} aria-label={t('row.down', { name })}>
            <ArrowDown />
          </ActionIcon>
        </>
      )}
      {onRemove && (
        <ActionIcon {...look} aria-label={t('row.remove', { name })} onClick={onRemove}>
          <Trash2 />
        </ActionIcon>
      )}
    </Group>
  );
}
