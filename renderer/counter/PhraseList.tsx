import { Group, NativeSelect } from '@mantine/core';
import { EyeOff, MessageCircleQuestion, SearchX } from 'lucide-react';
import { type KeyboardEvent, useRef, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { fillSlots, topics } from '#core/counter/phrase.ts';
import { KOREAN } from '#core/language/language.ts';
import { resolveText } from '#core/language/translated.ts';
import { EmptyState } from '../controls/EmptyState.tsx';
import { useFormats } from '../controls/language.ts';
import { type Output, useLiveAnswer } from '../controls/operations.ts';
import { SearchField } from '../controls/SearchField.tsx';
import classes from './counter.module.css';

export type Listed = Output<'counter.phrases'>[number];

interface Props {
  phrases: Listed[];
  current: string | undefined;
  onPick(phrase: Listed): void;
}

/** Phrases by topic or by search, in the staff's language. Enter takes the first, and arrows move. */
export function PhraseList({ phrases, current, onPick }: Props) {
  const { t, i18n } = useTranslation(['counter', 'common', 'phrasebook']);
  const formats = useFormats();
  const list = useRef<HTMLDivElement>(null);
  const [query, setQuery] = useState('');
  const [topic, setTopic] = useState<string>('welcome');
  const searching = query.trim() !== '';
  const { data: found = [], isPlaceholderData } = useLiveAnswer(
    'counter.findPhrases',
    { query, language: i18n.language },
    { enabled: searching },
  );
  const listed = searching
    ? found.flatMap((code) => phrases.find((phrase) => phrase.code === code) ?? [])
    : phrases.filter((phrase) => phrase.topic === topic);

  function onKeyDown(event: KeyboardEvent<HTMLElement>) {
    const { key, currentTarget } = event;
    const inField = currentTarget.tagName === 'INPUT';
    const below = inField ? list.current?.firstElementChild : currentTarget.nextElementSibling;
    const takesFirst = key === 'Enter' && inField && !isPlaceholderData;
    const next = key === 'ArrowDown' || takesFirst ? below : key === 'ArrowUp' && currentTarget.previousElementSibling;
    if (!(next instanceof HTMLButtonElement)) return;
    event.preventDefault();
    next.focus();
    if (takesFirst) next.click();
  }

  return (
    <>
      <Group gap="xs" wrap="nowrap">
        <SearchField
          data-autofocus
          flex={1}
          value={query}
          placeholder={t('phrasebook.find')}
          onChange={setQuery}
          onKeyDown={onKeyDown}
        />
        <NativeSelect
          aria-label={t('phrasebook.topic')}
          disabled={searching}
          value={topic}
          data={topics.map((value) => ({ value, label: t(`phrasebook:topics.${value}`) }))}
          onChange={({ target }) => setTopic(target.value)}
        />
      </Group>
      <div ref={list} className={classes.phrases}>
        {listed.map((phrase) => (
          <button
            key={phrase.code}
            type="button"
            className={classes.item}
            aria-current={phrase.code === current}
            onClick={() => onPick(phrase)}
            onKeyDown={onKeyDown}
          >
            {fillSlots(resolveText(phrase.texts, i18n.language, KOREAN).value, {}, formats)}
            {phrase.hidden ? <EyeOff aria-label={t('phrasebook.hidden')} /> : phrase.asks && <MessageCircleQuestion />}
          </button>
        ))}
        {listed.length === 0 && <EmptyState icon={SearchX} title={t('common:nothingFound')} />}
      </div>
    </>
  );
}
