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
  return [value, setValue, close] as const;
}

interface Props {
  title: string;
  onSave(): Promise<unknown>;
  /** Deletes the record, or takes something shipped back to how it came. */
  removal?: { label: string; remove(): Promise<unknown>; restore(): Promise<unknown> };
  onClose(): void;
  children: ReactNode;
}

/** What is edited here is quoted from at once, on every desk, so it is saved whole and not as it is typed. */
export function Editor({ title, onSave, removal, onClose, children }: Props) {
  const { t } = useTranslation();
  async function remove() {
    await removal?.remove();
    onClose();
    showDone(t('deleted'), removal?.restore);
  }
  return (
    <Drawer opened position="right" size={640} title={title} closeOnClickOutside={false} onClose={onClose}>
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
          <Button onClick={() => onSave().then(onClose)}>{t('save')}</Button>
        </Group>
      </Stack>
    </Drawer>
  );
}

export function InEveryLanguage({
  value,
  maxLength,
  onChange,
}: {
  value: Translated;
  maxLength: number;
  onChange(texts: Translated): void;
}) {
  return useLanguages().map(({ code, name }) => (
    <Textarea
      key={code}
      autosize
      lang={code}
      maxLength={maxLength}
      label={<span lang={code}>{name}</span>}
      value={value[code] ?? ''}
      onChange={({ target }) => onChange({ ...value, [code]: target.value })}
    />
  ));
}
