import { ActionIcon, Button, Chip, Group, Text } from '@mantine/core';
import { PenLine, Plus, SearchX } from 'lucide-react';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { Filter, State } from '#core/guides/coverage.ts';
import { Loading } from '../../controls/Boundary.tsx';
import { type Column, DataTable } from '../../controls/DataTable.tsx';
import { EmptyState } from '../../controls/EmptyState.tsx';
import { useFormats, useLanguage } from '../../controls/language.ts';
import { type Output, useLiveAnswer } from '../../controls/operations.ts';
import { Page } from '../../controls/Page.tsx';
import { navigate } from '../../controls/route.ts';
import { SearchField } from '../../controls/SearchField.tsx';
import { useLanguageName } from '../names.ts';
import { Files } from './Files.tsx';
import { StateMark } from './StateMark.tsx';

const PAGE = 100;
const STATES: State[] = ['current', 'outdated', 'draft', 'missing'];

type Row = Output<'guides.coverage'>['rows'][number];

export function Matrix() {
  const { t } = useTranslation(['guides', 'common']);
  const { number, shortDay } = useFormats();
  const nameOf = useLanguageName();
  const { code: language } = useLanguage();
  const [only, setOnly] = useState<Filter>('all');
  const [query, setQuery] = useState('');
  const [limit, setLimit] = useState(PAGE);
  const { data } = useLiveAnswer('guides.coverage', { language, only, query, limit });

  const languageColumns = (data?.languages ?? []).map((code, column): Column<Row> => ({
    title: nameOf(code),
    width: '68px',
    cell: ({ slug, cells }) =>
      cells[column] && (
        <ActionIcon
          w={44}
          variant="subtle"
          color="gray"
          tabIndex={-1}
          onClick={() => navigate('guide-work', { slug, language: code })}
        >
          <StateMark {...cells[column]} />
        </ActionIcon>
      ),
  }));
  const columns: Column<Row>[] = [
    {
      title: t('editor.heading'),
      cell: ({ title, slug, locale }) => (
        <>
          <span lang={locale}>{title || slug}</span>
          {locale !== language && (
            <Text span size="xs" c="dimmed">
              {' '}
              · {nameOf(locale)}
            </Text>
          )}
        </>
      ),
    },
    ...languageColumns,
    {
      title: t('details.reviewBy'),
      width: '96px',
      cell: ({ reviewBy, isDue }) =>
        reviewBy && (
          <Text size="sm" c={isDue ? 'red' : 'dimmed'} fw={isDue ? 700 : 400}>
            {shortDay(reviewBy)}
          </Text>
        ),
    },
  ];

  const actions = (
    <>
      <Files />
      <Button leftSection={<Plus />} onClick={() => navigate('guide-work', { dialog: 'new' })}>
        {t('new.title')}
      </Button>
    </>
  );
  const empty =
    only === 'all' && !query ? (
      <EmptyState icon={PenLine} title={t('library.empty')} hint={t('coverage.emptyHint')} />
    ) : (
      <EmptyState icon={SearchX} title={t('common:nothingFound')} />
    );

  return (
    <Page title={t('coverage.title')} tools={<SearchField value={query} onChange={setQuery} />} actions={actions} fill>
      <Chip.Group value={only} onChange={(chosen) => setOnly(chosen as Filter)}>
        <Group gap={6} px={20} py="sm" role="radiogroup" aria-label={t('common:status')}>
          {data?.counts.map(({ name, count }) => (
            <Chip key={name} value={name} variant="light">
              {t(`filters.${name}`)} {number(count)}
            </Chip>
          ))}
        </Group>
      </Chip.Group>
      {data ? (
        <DataTable
          label={t('coverage.title')}
          items={data.rows}
          columns={columns}
          keyOf={({ slug }) => slug}
          rowHeight={40}
          empty={empty}
          onOpen={({ slug }) => navigate('guide-work', { slug })}
          onEnd={() => limit < data.total && setLimit(limit * 2)}
        />
      ) : (
        <Loading />
      )}
      <Group gap="lg" px={20} py={8} fz="xs" c="dimmed" aria-hidden>
        {STATES.map((state) => (
          <Group key={state} gap={4}>
            <StateMark state={state} hasDraft={false} />
            {t(`states.${state}`)}
          </Group>
        ))}
      </Group>
    </Page>
  );
}
