import { Button, Drawer, Group, Stack, Textarea } from '@mantine/core';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { Translated } from '#core/language/translated.ts';
import { useDraft } from '../../controls/autosave.ts';
import { useLanguages } from '../../controls/language.ts';
import { showDone } from '../../controls/notify.tsx';

/** What is typed outlasts a crash and the lock screen, until the form is closed. Call it under `Suspense`. */
export function useEdited<Value>(name: string, stored: Value, onClose: () => void) {
  const [value, setValue] = useDraft(`counter.${name}`, stored);
  const close = () => {
    setValue(null);
    onClose();
  };
  return { value, setValue, close, changed: JSON.stringify(value) !== JSON.stringify(stored) };
}

interface Props {
  title: string;
  /** Escape, which also closes a calendar or a list, must not throw away what was typed. */
  changed: boolean;
  /** Without it the form cannot be saved yet. */
  onSave: (() => Promise<unknown>) | undefined;
  /** Deletes the record, or takes something shipped back to how it came. */
  removal?: { label: string; remove(): Promise<unknown>; restore(): Promise<unknown> };
  onClose(): void;
  children: ReactNode;
}

/** What is edited here is quoted from at once, on every desk, so it is saved whole and not as it is typed. */
export function Editor({ title, changed, onSave, removal, onClose, children }: Props) {
  const { t } = useTranslation();
  async function save() {
    await onSave?.();
    onClose();
    showDone(t('saveState.saved'));
  }
  async function remove() {
    await removal?.remove();
    onClose();
    showDone(t('deleted'), removal?.restore);
  }
  return (
    <Drawer
      opened
      position="right"
      size={640}
      title={title}
      closeOnClickOutside={false}
      closeOnEscape={!changed}
      onClose={onClose}
    >
      <Stack gap="sm">
        {children}
        <Group gap="xs" pos="sticky" bottom={0} py="sm" bg="var(--mantine-color-body)" style={{ zIndex: 1 }}>
          {removal && (
            <Button variant="subtle" color="red" onClick={remove}>
              {removal.label}
            </Button>
          )}
          <Button variant="default" ml="auto" onClick={onClose}>
            {t('cancel')}
          </Button>
          <Button disabled={!onSave} onClick={save}>
            {t('save')}
          </Button>
        </Group>
      </Stack>
    </Drawer>
  );
}

interface TextsProps {
  value: Translated;
  /** What each language said when the form opened. */
  before: Translated;
  maxLength: number;
  onChange(texts: Translated): void;
}

/** Staff cannot read what the customer is shown, so a language that a rewording has left behind is marked. */
export function InEveryLanguage({ value, before, maxLength, onChange }: TextsProps) {
  const { t } = useTranslation('counter');
  const reworded = Object.keys(before).some((code) => before[code] && value[code] !== before[code]);
  return useLanguages().map(({ code, name }) => (
    <Textarea
      key={code}
      autosize
      lang={code}
      maxLength={maxLength}
      label={<span lang={code}>{name}</span>}
      description={reworded && before[code] && value[code] === before[code] && t('settings.earlierWording')}
      descriptionProps={{ c: 'orange' }}
      value={value[code] ?? ''}
      onChange={({ target }) => onChange({ ...value, [code]: target.value })}
    />
  ));
}
