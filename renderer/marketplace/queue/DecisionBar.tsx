import { Button, Group, Text, TextInput } from '@mantine/core';
import type { ReactNode, Ref } from 'react';
import { useTranslation } from 'react-i18next';
import { LIMITS, type Reason, type Verdict } from '#core/marketplace/listing.ts';
import { OFFERED } from '../reasons.ts';
import classes from '../marketplace.module.css';

interface Props {
  reasons: Reason[];
  note: string;
  noteField: Ref<HTMLInputElement>;
  selected: number;
  onReason(reason: Reason): void;
  onNote(note: string): void;
  onVerdict(verdict: Verdict): void;
  children: ReactNode;
}

const BUTTONS = [
  { verdict: 'changes', shortcut: 'C', variant: 'default' },
  { verdict: 'rejected', shortcut: 'R', variant: 'default' },
  { verdict: 'approved', shortcut: 'A', variant: 'filled' },
] as const;

export function DecisionBar({ reasons, note, noteField, selected, onReason, onNote, onVerdict, children }: Props) {
  const { t } = useTranslation('marketplace');
  return (
    <div className={classes.bar}>
      <div role="group" aria-label={t('dashboard.reason')} className={classes.reasons}>
        {OFFERED.map((reason, at) => (
          <button key={reason} type="button" aria-pressed={reasons.includes(reason)} onClick={() => onReason(reason)}>
            <kbd>{(at + 1) % 10}</kbd> {t(`reasons.${reason}`)}
          </button>
        ))}
      </div>
      <Group gap="xs">
        <TextInput
          ref={noteField}
          flex="1 1 160px"
          maxLength={LIMITS.note}
          aria-label={t('queue.note')}
          placeholder={t('queue.note')}
          rightSection={<kbd>N</kbd>}
          value={note}
          onChange={(event) => onNote(event.currentTarget.value)}
          onKeyDown={({ key, currentTarget }) => (key === 'Enter' || key === 'Escape') && currentTarget.blur()}
        />
        {BUTTONS.map(({ verdict, shortcut, variant }) => (
          <Button
            key={verdict}
            variant={variant}
            aria-keyshortcuts={shortcut}
            rightSection={<kbd aria-hidden>{shortcut}</kbd>}
            onClick={() => onVerdict(verdict)}
          >
            {t(`verbs.${verdict}`)} {selected > 0 && `(${selected})`}
          </Button>
        ))}
      </Group>
      <Group gap="0 12px" justify="space-between" mih={24}>
        <Text size="xs" c="dimmed">
          {t('queue.keys')}
        </Text>
        {children}
      </Group>
    </div>
  );
}
