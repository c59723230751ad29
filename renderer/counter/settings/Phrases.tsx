import { Button, Checkbox, Code, Group, NativeSelect, Stack, Text } from '@mantine/core';
import { Plus } from 'lucide-react';
import { Suspense, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { markOf, type Phrase, slots, topics } from '#core/counter/phrase.ts';
import { call, useAnswer } from '../../controls/operations.ts';
import { type Listed, PhraseList } from '../PhraseList.tsx';
import { Editor, InEveryLanguage, useEdited } from './Editor.tsx';

function PhraseForm({ stored, onClose }: { stored: Phrase & Partial<Listed>; onClose(): void }) {
  const { t } = useTranslation(['counter', 'common', 'phrasebook']);
  const {
    value: phrase,
    setValue: setPhrase,
    close,
    changed,
  } = useEdited<Phrase>(`phrase.${stored.id ?? ''}`, stored, onClose);
  const set = (change: Partial<Phrase>) => setPhrase({ ...phrase, ...change });
  const removal = {
    label: t(stored.shipped ? 'settings.reset' : 'common:delete'),
    remove: () => call('counter.removePhrase', stored),
    restore: () => call('counter.savePhrase', stored),
  };
  return (
    <Editor
      title={t('settings.phrases')}
      changed={changed}
      removal={stored.edited ? removal : undefined}
      onSave={() => call('counter.savePhrase', phrase)}
      onClose={close}
    >
      {stored.topic !== 'form' && (
        <>
          <NativeSelect
            label={t('phrasebook.topic')}
            value={phrase.topic}
            data={topics
              .filter((topic) => topic !== 'form')
              .map((value) => ({ value, label: t(`phrasebook:topics.${value}`) }))}
            onChange={({ target }) => set({ topic: target.value as Phrase['topic'] })}
          />
          <Checkbox
            label={t('phrasebook.asks')}
            checked={phrase.asks}
            onChange={({ target }) => set({ asks: target.checked })}
          />
          <Checkbox
            label={t('phrasebook.hidden')}
            checked={phrase.hidden}
            onChange={({ target }) => set({ hidden: target.checked })}
          />
          <Group gap={6} fz="xs">
            {t('phrasebook.slotsHint')}
            {slots.map((slot) => (
              <span key={slot}>
                <Code>{markOf(slot)}</Code> {t(`phrasebook.slots.${slot}`)}
              </span>
            ))}
          </Group>
        </>
      )}
      <InEveryLanguage
        value={phrase.texts}
        before={stored.texts}
        maxLength={400}
        onChange={(texts) => set({ texts })}
      />
    </Editor>
  );
}

export function Phrases() {
  const { t } = useTranslation(['counter', 'common']);
  const phrases = useAnswer('counter.phrases');
  const [editing, setEditing] = useState<Phrase>();
  const add = () => setEditing({ code: crypto.randomUUID(), topic: 'welcome', asks: false, texts: {}, hidden: false });
  return (
    <Stack flex={1} mih={0} px={20} py="sm" gap="sm">
      <Group wrap="nowrap">
        <Text size="sm" c="dimmed" flex={1}>
          {t('phrasebook.intro')}
        </Text>
        <Button leftSection={<Plus />} onClick={add}>
          {t('common:add')}
        </Button>
      </Group>
      <PhraseList phrases={phrases} current={editing?.code} onPick={setEditing} />
      <Suspense>{editing && <PhraseForm stored={editing} onClose={() => setEditing(undefined)} />}</Suspense>
    </Stack>
  );
}
