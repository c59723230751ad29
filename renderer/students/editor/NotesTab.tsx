import { Button, Group, Stack, Text, Textarea } from '@mantine/core';
import { MessageSquareText, Plus } from 'lucide-react';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { dayInSeoul } from '#core/calendar.ts';
import type { Note } from '#core/students/kinds.ts';
import { MAX_TEXT } from '#core/students/sections.ts';
import { useAutosave } from '../../controls/autosave.ts';
import { DayInput } from '../../controls/DayInput.tsx';
import { EmptyState } from '../../controls/EmptyState.tsx';
import { showDone } from '../../controls/notify.tsx';
import { call, useAnswer } from '../../controls/operations.ts';
import { UnsettledState } from '../../sync/RecordState.tsx';
import { RowActions } from './RowActions.tsx';
import classes from '../students.module.css';

function NoteCard({ stored, isNew }: { stored: Note; isNew: boolean }) {
  const { t } = useTranslation(['students', 'common']);
  const [note, edit, { flush }] = useAutosave(stored, (value) => call('students.saveNote', value));

  async function remove() {
    await flush();
    await call('students.removeNote', { id: note.id });
    if (note.text) showDone(t('common:deleted'), () => call('students.saveNote', { ...note, id: undefined }));
  }

  return (
    <Stack className={classes.card} gap="xs">
      <Group gap="sm">
        <DayInput
          size="xs"
          w={120}
          aria-label={t('common:date')}
          value={note.day}
          onChange={(day) => day && edit({ ...note, day })}
        />
        <Text size="xs" c="dimmed">
          {note.author}
        </Text>
        <UnsettledState kind="student_note" id={note.id} />
        <RowActions name={note.day} onRemove={remove} />
      </Group>
      <Textarea
        autosize
        minRows={2}
        autoFocus={isNew}
        maxLength={MAX_TEXT}
        aria-label={t('notes.text')}
        value={note.text}
        onChange={(event) => edit({ ...note, text: event.currentTarget.value })}
      />
    </Stack>
  );
}

export function NotesTab({ student }: { student: string }) {
  const { t } = useTranslation('students');
  const notes = useAnswer('students.notes', { id: student });
  const [added, setAdded] = useState<string>();

  function add() {
    const id = crypto.randomUUID();
    setAdded(id);
    void call('students.saveNote', { id, student, day: dayInSeoul(Date.now()), text: '' });
  }

  const addButton = (
    <Button variant="default" flex="none" leftSection={<Plus />} onClick={add}>
      {t('notes.add')}
    </Button>
  );
  if (notes.length === 0)
    return (
      <EmptyState icon={MessageSquareText} title={t('notes.none')} hint={t('notes.noneHint')}>
        {addButton}
      </EmptyState>
    );
  return (
    <Stack gap="sm">
      {addButton}
      {notes.map((note) => (
        <NoteCard key={note.id} stored={note} isNew={note.id === added} />
      ))}
    </Stack>
  );
}
