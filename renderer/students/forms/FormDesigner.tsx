import { Button, Divider, Group, NumberInput, Select, Stack, Text, TextInput } from '@mantine/core';
import { Plus, Trash2 } from 'lucide-react';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { FORM_LIMITS, type FormField, FROM_PROFILE, labelOf, OTHER_SOURCES } from '#core/students/forms/fields.ts';
import type { OfficialForm } from '#core/students/kinds.ts';
import { MAX_LINE } from '#core/students/profile.ts';
import { useAutosave } from '../../controls/autosave.ts';
import { showDone } from '../../controls/notify.tsx';
import { call, useAnswer } from '../../controls/operations.ts';
import { PdfPreview } from '../../pdf/PdfPreview.tsx';
import { changedFields } from '../editor/editing.ts';
import { useWords } from '../words.ts';
import { FieldLayer } from './FieldLayer.tsx';
import classes from '../students.module.css';

const USUAL = { source: 'name', text: '', width: 140, height: 18, size: 10, align: 'left', cells: 0 } as const;

function FieldSettings({
  field,
  onChange,
  onRemove,
}: {
  field: FormField;
  onChange(changes: Partial<FormField>): void;
  onRemove(): void;
}) {
  const { t } = useTranslation('students');
  const words = useWords();
  const { source } = field;
  const sources = [...FROM_PROFILE, ...OTHER_SOURCES].map((value) => ({
    value,
    label: labelOf({ source: value, text: '' }, words),
  }));
  const whole = { allowDecimal: false, allowNegative: false, hideControls: true };
  const setWithin = (key: 'size' | 'cells', least: number) => (value: string | number) =>
    Number(value) >= least && Number(value) <= 40 && onChange({ [key]: Number(value) });
  return (
    <Stack key={field.id} gap="xs">
      <Select
        label={t('forms.holds')}
        searchable
        data={sources}
        value={source}
        onChange={(next) => next && onChange({ source: next })}
      />
      {(source === 'asked' || source === 'fixed') && (
        <TextInput
          label={t(source === 'asked' ? 'forms.question' : 'source.fixed')}
          maxLength={MAX_LINE}
          value={field.text}
          onChange={(event) => onChange({ text: event.currentTarget.value })}
        />
      )}
      <Group grow gap="xs" align="flex-end">
        <NumberInput
          {...whole}
          label={t('forms.size')}
          min={5}
          max={40}
          defaultValue={field.size}
          onChange={setWithin('size', 5)}
        />
        <Select
          label={t('forms.align')}
          data={(['left', 'center', 'right'] as const).map((value) => ({ value, label: t(`forms.${value}`) }))}
          value={field.align}
          onChange={(align) => align && onChange({ align })}
        />
      </Group>
      <NumberInput
        {...whole}
        label={t('forms.cells')}
        description={t('forms.cellsHint')}
        max={40}
        defaultValue={field.cells || ''}
        onChange={setWithin('cells', 0)}
      />
      <Button variant="default" leftSection={<Trash2 />} onClick={onRemove}>
        {t('forms.removeField')}
      </Button>
    </Stack>
  );
}

/** Fields are placed on the office's PDF once, and then serve every student. */
export function FormDesigner({ stored }: { stored: OfficialForm }) {
  const { t } = useTranslation(['students', 'common']);
  const bytes = useAnswer('students.formFile', { hash: stored.file });
  const [form, edit, { flush }] = useAutosave(stored, (value, base) =>
    call('students.updateForm', { id: stored.id, changes: changedFields(value, base) }),
  );
  const [selected, select] = useState<string>();
  const field = form.fields.find(({ id }) => id === selected);
  const editFields = (change: (fields: FormField[]) => FormField[]) =>
    edit((now) => ({ ...now, fields: change(now.fields) }));
  const change = (id: string, changes: Partial<FormField>) =>
    editFields((fields) => fields.map((each) => (each.id === id ? { ...each, ...changes } : each)));

  function add(box: Pick<FormField, 'page' | 'x' | 'y'> & Partial<FormField>) {
    if (form.fields.length >= FORM_LIMITS.fields) return;
    const id = crypto.randomUUID();
    editFields((fields) => [...fields, { ...USUAL, ...box, id }]);
    select(id);
  }

  function remove(removed: FormField) {
    editFields((fields) => fields.filter(({ id }) => id !== removed.id));
    showDone(t('common:deleted'), () => editFields((fields) => [...fields, removed]));
  }

  async function removeForm() {
    await flush();
    await call('students.removeForm', { id: form.id });
    showDone(t('common:deleted'), () => call('students.addForm', { name: form.name, bytes, fields: form.fields }));
  }

  return (
    <div className={`${classes.panes} ${classes.formPanes}`}>
      <div className={classes.pane}>
        <PdfPreview
          bytes={bytes}
          overlay={(page, size) => (
            <FieldLayer
              size={size}
              fields={form.fields.filter((each) => each.page === page)}
              selected={selected}
              onSelect={select}
              onChange={change}
              onRemove={remove}
              onAdd={(box) => add({ ...box, page })}
            />
          )}
        />
      </div>
      <div className={classes.pane}>
        <div className={classes.scrolling}>
          <Stack gap="xs">
            <TextInput
              label={t('forms.name')}
              maxLength={MAX_LINE}
              value={form.name}
              onChange={(event) => edit({ ...form, name: event.currentTarget.value })}
            />
            <Text size="xs" c="dimmed">
              {t('forms.hint')}
            </Text>
            <Button
              variant="light"
              leftSection={<Plus />}
              onClick={() =>
                add({ page: field?.page ?? 0, x: field?.x ?? 72, y: field && field.y < 500 ? field.y + 24 : 72 })
              }
            >
              {t('forms.addField')}
            </Button>
            {field && (
              <>
                <Divider my={4} />
                <FieldSettings
                  field={field}
                  onChange={(changes) => change(field.id, changes)}
                  onRemove={() => remove(field)}
                />
              </>
            )}
          </Stack>
          <Button variant="subtle" color="red" mt="auto" flex="none" onClick={removeForm}>
            {t('forms.remove')}
          </Button>
        </div>
      </div>
    </div>
  );
}
