import { Button, Group, Select, Text } from '@mantine/core';
import { Download, ScrollText } from 'lucide-react';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { AUDIT_ACTIONS } from '#core/accounts/kinds.ts';
import type { TrailFilter } from '#core/accounts/trail-operations.ts';
import { actorOf, SUBJECTS, WHOLE_LIST } from '#core/accounts/trail-words.ts';
import { type Column, DataTable } from '../controls/DataTable.tsx';
import { DayInput } from '../controls/DayInput.tsx';
import { EmptyState } from '../controls/EmptyState.tsx';
import { saveFile } from '../controls/files.ts';
import { useFormats } from '../controls/language.ts';
import { type Output, useAnswer, useCommand, useLiveAnswer } from '../controls/operations.ts';
import { Page } from '../controls/Page.tsx';
import type { Params } from '../controls/route.ts';

type Entry = Output<'accounts.trail'>[number];

const PAGE = 200;
const MOST_SHOWN = 10_000;

export function Trail({ params }: { params: Params }) {
  const { t, i18n } = useTranslation(['accounts', 'common']);
  const formats = useFormats();
  const { people, desks } = useAnswer('accounts.trailChoices');
  const [filter, setFilter] = useState<TrailFilter>({ record: params.record });
  const [limit, setLimit] = useState(PAGE);
  const { data: entries } = useLiveAnswer('accounts.trail', { ...filter, limit });
  const exporting = useCommand('accounts.exportTrail', { onSuccess: saveFile });

  const narrow = (field: keyof TrailFilter) => (value: string | null) => {
    setFilter({ ...filter, [field]: value ?? undefined });
    setLimit(PAGE);
  };
  const choice = (
    field: 'person' | 'desk' | 'action' | 'subject',
    label: string,
    data: { value: string; label: string }[],
  ) => (
    <Select
      flex="1 1 130px"
      maw={170}
      clearable
      aria-label={label}
      placeholder={label}
      data={data}
      value={filter[field] ?? null}
      onChange={narrow(field)}
    />
  );

  const columns: Column<Entry>[] = [
    { title: t('trail.when'), width: '150px', cell: ({ at }) => formats.moment(at) },
    { title: t('trail.who'), cell: (entry) => actorOf(entry, i18n.getFixedT(null, 'accounts')) },
    ...(desks.length > 1 ? [{ title: t('trail.desk'), cell: ({ desk }: Entry) => desk }] : []),
    { title: t('trail.action'), cell: ({ action }) => t(`actions.${action}`) },
    { title: t('trail.kind'), cell: ({ subject }) => t(`subjects.${subject}`) },
    {
      title: t('trail.records'),
      width: '1.4fr',
      cell: ({ about }) => (
        <Text inherit truncate title={about}>
          {about === WHOLE_LIST ? t('trail.wholeList') : about}
        </Text>
      ),
    },
    { title: t('trail.count'), width: '90px', align: 'end', cell: ({ count }) => count > 0 && formats.number(count) },
  ];

  return (
    <Page
      fill
      title={t('trail.title')}
      actions={
        <Button
          variant="default"
          leftSection={<Download />}
          loading={exporting.isPending}
          onClick={() => exporting.mutate({ ...filter, language: i18n.language })}
        >
          {t('common:export')}
        </Button>
      }
    >
      <Group gap="xs" px="lg" py="sm">
        <DayInput
          w={125}
          aria-label={t('trail.from')}
          placeholder={t('trail.from')}
          value={filter.from}
          onChange={narrow('from')}
        />
        <DayInput
          w={125}
          aria-label={t('trail.to')}
          placeholder={t('trail.to')}
          value={filter.to}
          onChange={narrow('to')}
        />
        {choice(
          'person',
          t('trail.who'),
          people.map(({ id, name }) => ({ value: id, label: name })),
        )}
        {desks.length > 1 &&
          choice(
            'desk',
            t('trail.desk'),
            desks.map((value) => ({ value, label: value })),
          )}
        {choice(
          'action',
          t('trail.action'),
          AUDIT_ACTIONS.map((value) => ({ value, label: t(`actions.${value}`) })),
        )}
        {choice(
          'subject',
          t('trail.kind'),
          SUBJECTS.map((value) => ({ value, label: t(`subjects.${value}`) })),
        )}
        {filter.record && (
          <Button variant="subtle" onClick={() => narrow('record')(null)}>
            {t('trail.everyone')}
          </Button>
        )}
      </Group>
      {entries && (
        <DataTable
          label={t('trail.title')}
          items={entries}
          columns={columns}
          keyOf={({ id }) => id}
          onEnd={() => entries.length === limit && setLimit(Math.min(2 * limit, MOST_SHOWN))}
          empty={<EmptyState icon={ScrollText} title={t('common:nothingFound')} hint={t('trail.hint')} />}
        />
      )}
    </Page>
  );
}
