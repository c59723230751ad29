import { Badge, Button, Stack } from '@mantine/core';
import { ReceiptText } from 'lucide-react';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { subtitleOf, titleOf } from '#core/counter/breakdown.ts';
import { Loading } from '../controls/Boundary.tsx';
import { type Column, DataTable } from '../controls/DataTable.tsx';
import { EmptyState } from '../controls/EmptyState.tsx';
import { languageOf, useFormats } from '../controls/language.ts';
import { call, type Output, useAnswer, useLiveAnswer } from '../controls/operations.ts';
import { Page } from '../controls/Page.tsx';
import { navigate, type Params } from '../controls/route.ts';
import { SearchField } from '../controls/SearchField.tsx';
import { RecordState, UnsettledBadge, useRecordStates } from '../sync/RecordState.tsx';
import { IssuedQuote, QuoteStatus } from './quote/IssuedQuote.tsx';
import { TwoLines } from './TwoLines.tsx';

type Listed = Output<'counter.quotes'>;

/** Only recent quotes can still be on their way to the server. */
const NEWEST = 100;

/** The newest page stays live. Older pages are added behind it as the list is scrolled. */
function useQuotes(query: string, language: string) {
  const { data: newest } = useLiveAnswer('counter.quotes', { query, language });
  const [longer, setLonger] = useState<Listed & { behind: Listed }>();
  const listed = longer && longer.behind === newest ? longer : newest;
  async function loadMore() {
    if (!newest || !listed?.more) return;
    const { rows, more } = await call('counter.quotes', { language, after: listed.rows.at(-1) });
    setLonger({ rows: [...listed.rows, ...rows], more, behind: newest });
  }
  return [listed?.rows, loadMore] as const;
}

function QuoteList({ query, onQuery }: { query: string; onQuery(query: string): void }) {
  const { t, i18n } = useTranslation(['counter', 'common']);
  const { t: quote } = useTranslation('quote');
  const formats = useFormats();
  const [rows, loadMore] = useQuotes(query, i18n.language);

  const states = useRecordStates('quote', rows?.slice(0, NEWEST).map(({ id }) => id) ?? []);

  const columns: Column<Listed['rows'][number]>[] = [
    {
      title: t('quotes.number'),
      width: '136px',
      cell: ({ number, issuedAt }) => <TwoLines first={number} second={formats.moment(issuedAt)} />,
    },
    {
      title: t('visits.offer'),
      width: '2fr',
      cell: ({ offer }) => <TwoLines first={titleOf(offer, quote)} second={subtitleOf(offer, quote)} />,
    },
    {
      title: t('visits.customer'),
      cell: ({ customer, language }) => customer || <span lang={language}>{languageOf(language).name}</span>,
    },
    {
      title: quote('terms.monthlyTotal'),
      width: '116px',
      align: 'end',
      cell: ({ monthlyTotal }) => formats.won(monthlyTotal),
    },
    {
      title: t('common:status'),
      width: '140px',
      align: 'end',
      cell: (row) => (
        <Stack gap={2} align="flex-end">
          <QuoteStatus {...row} />
          <UnsettledBadge state={states[row.id]} />
        </Stack>
      ),
    },
  ];

  return (
    <Page
      fill
      title={t('quotes.title')}
      tools={<SearchField w={340} value={query} onChange={onQuery} placeholder={t('quotes.find')} />}
    >
      {rows ? (
        <DataTable
          label={t('quotes.title')}
          items={rows}
          columns={columns}
          rowHeight={52}
          keyOf={({ id }) => id}
          onOpen={({ id }) => navigate('quotes', { id })}
          onEnd={loadMore}
          empty={
            <EmptyState
              icon={ReceiptText}
              title={t(query ? 'common:nothingFound' : 'quotes.none')}
              hint={t('quotes.noneHint')}
            />
          }
        />
      ) : (
        <Loading />
      )}
    </Page>
  );
}

function OneQuote({ id }: { id: string }) {
  const { t } = useTranslation('counter');
  const { number, visitId, language } = useAnswer('counter.quote', { id });
  const requote = async () => navigate('counter', { visit: (await call('counter.copyVisit', { id: visitId })).id });
  return (
    <Page
      title={number}
      tools={
        <Badge color="gray" lang={language}>
          {languageOf(language).name}
        </Badge>
      }
      onBack={() => navigate('quotes')}
      actions={
        <>
          <RecordState kind="quote" id={id} />
          <Button variant="default" onClick={requote}>
            {t('visit.copy')}
          </Button>
          <Button variant="default" onClick={() => navigate('counter', { visit: visitId })}>
            {t('quotes.openVisit')}
          </Button>
        </>
      }
    >
      <IssuedQuote id={id} />
    </Page>
  );
}

export function QuotesScreen({ params: { id } }: { params: Params }) {
  const [query, setQuery] = useState('');
  return id ? <OneQuote key={id} id={id} /> : <QuoteList query={query} onQuery={setQuery} />;
}
