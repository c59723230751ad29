import { Button, Group, Stack, Text, Textarea, TextInput, Title } from '@mantine/core';
import { Plus } from 'lucide-react';
import { memo, type SetStateAction } from 'react';
import { flushSync } from 'react-dom';
import { useTranslation } from 'react-i18next';
import { isPeriod } from '#core/students/check.ts';
import { meansOngoing, readPeriod } from '#core/students/exchange/spellings.ts';
import type { Student } from '#core/students/kinds.ts';
import {
  type Entry,
  type EntryField,
  isBlankEntry,
  isDated,
  isList,
  isLong,
  MAX_ENTRIES,
  MAX_TEXT,
  type Section,
  SECTION_NAMES,
  SECTIONS,
} from '#core/students/sections.ts';
import { showDone } from '../../controls/notify.tsx';
import { idOfPlace, moved, useProfile } from './editing.ts';
import { RowActions } from './RowActions.tsx';
import classes from '../students.module.css';

type Edit = (change: SetStateAction<Student>) => void;

const editEntries = (edit: Edit, section: Section, change: (entries: Entry[]) => Entry[]) =>
  edit((student) => ({ ...student, [section]: change(student[section]) }));

interface FieldProps {
  section: Section;
  index: number;
  field: EntryField;
  value: unknown;
  edit: Edit;
}

const EntryInput = memo(function EntryInput({ section, index, field, value, edit }: FieldProps) {
  const { t } = useTranslation('students');
  const { key, role } = field;
  const text = Array.isArray(value) ? value.join('\n') : typeof value === 'string' ? value : '';
  const set = (next: string) =>
    editEntries(edit, section, (entries) =>
      entries.with(index, { ...entries[index], [key]: isList(field) ? next.split('\n') : next }),
    );
  const shared = {
    id: idOfPlace({ in: 'history', section, index, key }),
    label: t(`field.${field.label}`),
    value: text,
    maxLength: MAX_TEXT,
  };
  if (isLong(field)) {
    const placeholder = isList(field) ? t('entry.onePerLine') : undefined;
    return (
      <Textarea
        {...shared}
        className={classes.wide}
        autosize
        minRows={1}
        placeholder={placeholder}
        onChange={(event) => set(event.currentTarget.value)}
      />
    );
  }
  if (!isDated(field)) return <TextInput {...shared} onChange={(event) => set(event.currentTarget.value)} />;
  const tidied = meansOngoing(text) ? '' : (readPeriod(text) ?? text);
  return (
    <TextInput
      {...shared}
      placeholder={t(role === 'end' ? 'entry.blankIfOngoing' : 'entry.monthPattern')}
      error={tidied !== '' && !isPeriod(tidied)}
      onChange={(event) => set(event.currentTarget.value)}
      onBlur={() => tidied !== text && set(tidied)}
    />
  );
});

const SectionEditor = memo(function SectionEditor({
  section,
  entries,
  edit,
}: {
  section: Section;
  entries: Entry[];
  edit: Edit;
}) {
  const { t } = useTranslation(['students', 'common']);
  const fields = SECTIONS[section];
  const heading = t(`section.${section}`);

  function add() {
    flushSync(() => editEntries(edit, section, (now) => [...now, {}]));
    document.getElementById(idOfPlace({ in: 'history', section, index: entries.length, key: fields[0]!.key }))?.focus();
  }

  function remove(index: number, entry: Entry) {
    editEntries(edit, section, (now) => now.toSpliced(index, 1));
    if (!isBlankEntry(section, entry))
      showDone(t('common:deleted'), () => editEntries(edit, section, (now) => now.toSpliced(index, 0, entry)));
  }

  return (
    <Stack component="section" gap="xs" aria-label={heading}>
      <Group justify="space-between">
        <Title order={2}>{heading}</Title>
        <Button
          id={idOfPlace({ in: 'history', section })}
          size="compact-sm"
          variant="subtle"
          leftSection={<Plus />}
          aria-label={t('row.add', { name: heading })}
          disabled={entries.length >= MAX_ENTRIES}
          onClick={add}
        >
          {t('common:add')}
        </Button>
      </Group>
      {entries.map((entry, index) => (
        <div key={index} className={classes.card} role="group" aria-label={`${heading} ${index + 1}`}>
          <Group>
            <Text size="xs" c="dimmed">
              {index + 1}
            </Text>
            <RowActions
              name={`${heading} ${index + 1}`}
              first={index === 0}
              last={index === entries.length - 1}
              // Dated entries are printed newest first, wherever they stand here.
              onMove={
                fields.some(isDated) ? undefined : (by) => editEntries(edit, section, (now) => moved(now, index, by))
              }
              onRemove={() => remove(index, entry)}
            />
          </Group>
          <div className={classes.fields}>
            {[...fields.filter((field) => !isLong(field)), ...fields.filter(isLong)].map((field) => (
              <EntryInput
                key={field.key}
                section={section}
                index={index}
                field={field}
                value={entry[field.key]}
                edit={edit}
              />
            ))}
          </div>
        </div>
      ))}
    </Stack>
  );
});

export function HistoryTab({ stored }: { stored: Student }) {
  const [student, edit] = useProfile(stored);
  return SECTION_NAMES.map((section) => (
    <SectionEditor key={section} section={section} entries={student[section]} edit={edit} />
  ));
}
