import { Badge, Button, Kbd, Text } from '@mantine/core';
import { MessagesSquare, Plus } from 'lucide-react';
import { useEffect, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { subtitleOf, titleOf } from '#core/counter/breakdown.ts';
import { Loading } from '../controls/Boundary.tsx';
import { type Column, DataTable } from '../controls/DataTable.tsx';
import { EmptyState } from '../controls/EmptyState.tsx';
import { languageOf, useFormats } from '../controls/language.ts';
import { Loaded, preload } from '../controls/Loaded.tsx';
import { call, type Output, useLiveAnswer } from '../controls/operations.ts';
import { Page } from '../controls/Page.tsx';
import { navigate, type Params } from '../controls/route.ts';
import { SearchField } from '../controls/SearchField.tsx';
import { useMay } from '../controls/session.ts';
import { useKeys } from './keys.ts';
import { TwoLines } from './TwoLines.tsx';
import { VisitsByLanguage } from './VisitsByLanguage.tsx';
import classes from './counter.module.css';

const consultation = () => import('./consultation/Consultation.tsx');
const loadConsultation = async () => (await consultation()).Consultation;

const openVisit = (visit: string) => navigate('counter', { visit });

function NewVisit() {
  useEffect(() => {
    void call('counter.openVisit').then(({ id }) => navigate('counter', { visit: id }, { replace: true }));
  }, []);
  return <Loading />;
}

function Visits() {
  const { t, i18n } = useTranslation('counter');
  const { t: quote } = useTranslation('quote');
  const formats = useFormats();
  const may = useMay();
  const [query, setQuery] = useState('');
  const { data: visits } = useLiveAnswer('counter.visits', { query, language: i18n.language });
  const { data: due = 0 } = useLiveAnswer('counter.followUpsDue', undefined);
  const begin = async () => openVisit((await call('counter.openVisit')).id);
  useKeys({ codes: { KeyN: begin } });
  useEffect(() => {
    requestIdleCallback(
      () =>
        void preload(loadConsultation)
          .then(consultation)
          .then((code) => code.prepareConsultation()),
    );
  }, []);

  const columns: Column<Output<'counter.visits'>[number]>[] = [
    {
      title: t('visits.customer'),
      cell: ({ language, note }) => (
        <>
          <Text size="sm" fw={700} lang={language ?? undefined}>
            {language ? languageOf(language).name : '—'}
          </Text>
          <Text size="xs" c="dimmed" truncate>
            {note}
          </Text>
        </>
      ),
    },
    {
      title: t('visits.offer'),
      width: '1.4fr',
      cell: ({ offer }) => offer && <TwoLines first={titleOf(offer, quote)} second={subtitleOf(offer, quote)} />,
    },
    {
      title: t('visits.step'),
      width: '150px',
      cell: ({ status, step }) => (
        <Badge color={status === 'parked' ? 'gray' : undefined}>
          {status === 'parked' ? t('visits.parked') : t(`steps.${step}`)}
        </Badge>
      ),
    },
    { title: t('visits.opened'), width: '124px', align: 'end', cell: ({ openedAt }) => formats.moment(openedAt) },
  ];

  return (
    <Page
      fill
      title={t('visits.title')}
      tools={<SearchField value={query} onChange={setQuery} placeholder={t('visits.find')} />}
      actions={
        <>
          {due > 0 && (
            <Button variant="light" color="orange" onClick={() => navigate('follow-ups')}>
              {t('followUps.due', { count: due })}
            </Button>
          )}
          <Button
            leftSection={<Plus />}
            rightSection={
              <Kbd size="xs" aria-hidden>
                {t('keys.new')}
              </Kbd>
            }
            onClick={begin}
          >
            {t('visits.new')}
          </Button>
        </>
      }
    >
      <div className={classes.split}>
        {visits ? (
          <DataTable
            label={t('visits.title')}
            items={visits}
            columns={columns}
            rowHeight={56}
            keyOf={({ id }) => id}
            onOpen={({ id }) => openVisit(id)}
            empty={
              <EmptyState
                icon={MessagesSquare}
                title={t(query ? 'visits.noneFound' : 'visits.none')}
                hint={t('visits.noneHint')}
              />
            }
          />
        ) : (
          <Loading />
        )}
        {may('manage') && <VisitsByLanguage />}
      </div>
    </Page>
  );
}

export function CounterScreen({ params: { visit } }: { params: Params }) {
  if (visit === 'new') return <NewVisit />;
  return visit ? <Loaded key={visit} load={loadConsultation} props={{ id: visit }} /> : <Visits />;
}
