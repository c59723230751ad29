import { ActionIcon, Button, Group, Table, Text, Textarea, TextInput } from '@mantine/core';
import { BookA, Plus, Trash2 } from 'lucide-react';
import { memo, useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { FixedTerm } from '#core/guides/glossary.ts';
import { KOREAN } from '#core/language/language.ts';
import { useAutosave } from '../../controls/autosave.ts';
import { EmptyState } from '../../controls/EmptyState.tsx';
import { useLanguages } from '../../controls/language.ts';
import { showDone } from '../../controls/notify.tsx';
import { call, useAnswer } from '../../controls/operations.ts';
import { Page } from '../../controls/Page.tsx';

/** Each row is a form, so a long glossary is narrowed by typing and not drawn whole. */
const MOST_SHOWN = 50;

const useOtherLanguages = () => useLanguages().filter(({ code }) => code !== KOREAN);

export function Glossary() {
  const { t } = useTranslation(['guides', 'common']);
  const languages = useOtherLanguages();
  const terms = useAnswer('guides.terms');
  const [typed, setTyped] = useState('');
  const wanted = typed.trim().toLowerCase();
  const found = terms.filter(({ term, renderings }) =>
    [term, ...Object.values(renderings)].join('\n').toLowerCase().includes(wanted),
  );
  const isNew = wanted !== '' && !terms.some(({ term }) => term.toLowerCase() === wanted);

  const form = (
    <form action={() => void (isNew && call('guides.saveTerm', { term: typed, renderings: {} }))}>
      <Group gap="xs">
        <TextInput
          w={340}
          type="search"
          maxLength={200}
          aria-label={t('glossary.find')}
          placeholder={t('glossary.find')}
          value={typed}
          onChange={(event) => setTyped(event.currentTarget.value)}
        />
        <Button type="submit" disabled={!isNew} leftSection={<Plus />}>
          {t('common:add')}
        </Button>
      </Group>
    </form>
  );
  return (
    <Page title={t('glossary.title')} tools={form}>
      {found.length === 0 ? (
        <EmptyState
          icon={BookA}
          title={t(wanted ? 'common:nothingFound' : 'glossary.empty')}
          hint={t('glossary.hint')}
        />
      ) : (
        <>
          <Text size="sm" c="dimmed" mb="sm">
            {t('glossary.hint')}
          </Text>
          <Table.ScrollContainer type="native" minWidth={150 * (languages.length + 1)}>
            <Table layout="fixed" horizontalSpacing={4} verticalSpacing={6}>
              <Table.Thead>
                <Table.Tr>
                  <Table.Th>{t('glossary.term')}</Table.Th>
                  {languages.map(({ code, name }) => (
                    <Table.Th key={code} lang={code}>
                      {name}
                    </Table.Th>
                  ))}
                  <Table.Td w={40} />
                </Table.Tr>
              </Table.Thead>
              <Table.Tbody>
                {found.slice(0, MOST_SHOWN).map((each) => (
                  <TermRow key={each.id} {...each} />
                ))}
              </Table.Tbody>
            </Table>
          </Table.ScrollContainer>
          {found.length > MOST_SHOWN && (
            <Text size="sm" c="dimmed" mt="sm">
              {t('glossary.more', { number: found.length - MOST_SHOWN })}
            </Text>
          )}
        </>
      )}
    </Page>
  );
}

const TermRow = memo(function TermRow({ term, renderings: stored }: FixedTerm) {
  const { t } = useTranslation();
  const languages = useOtherLanguages();
  const [renderings, setRenderings, { flush }] = useAutosave(stored, (typed, base) => {
    const changed = Object.entries(typed).filter(([code, text]) => text !== base[code]);
    return call('guides.saveTerm', { term, renderings: Object.fromEntries(changed) });
  });
  async function remove() {
    await flush();
    await call('guides.removeTerm', { id: term });
    showDone(t('deleted'), () => call('guides.saveTerm', { term, renderings }));
  }
  return (
    <Table.Tr>
      <Table.Td fw={700} lang={KOREAN}>
        {term}
      </Table.Td>
      {languages.map(({ code, name }) => (
        <Table.Td key={code}>
          <Textarea
            rows={1}
            lang={code}
            maxLength={200}
            styles={{ input: { fieldSizing: 'content', paddingInline: 8 } }}
            aria-label={`${term}: ${name}`}
            value={renderings[code] ?? ''}
            onChange={(event) => setRenderings({ ...renderings, [code]: event.currentTarget.value })}
          />
        </Table.Td>
      ))}
      <Table.Td>
        <ActionIcon variant="subtle" color="gray" aria-label={`${t('delete')}: ${term}`} onClick={remove}>
          <Trash2 />
        </ActionIcon>
      </Table.Td>
    </Table.Tr>
  );
});
