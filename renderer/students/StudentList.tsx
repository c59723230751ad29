import { Button, Chip, Group, Menu, Modal, Select, Stack, Text, TextInput } from '@mantine/core';
import { ChevronDown, FileSpreadsheet, FolderDown, GraduationCap, SearchX, UserPlus } from 'lucide-react';
import { lazy, Suspense, useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { SheetSource } from '#core/sheets/sheet.ts';
import { STATUSES } from '#core/students/application.ts';
import type { Facet, RosterFilter } from '#core/students/roster.ts';
import { Loading } from '../controls/Boundary.tsx';
import { type Column, DataTable } from '../controls/DataTable.tsx';
import { EmptyState } from '../controls/EmptyState.tsx';
import { saveFile } from '../controls/files.ts';
import { useLanguages } from '../controls/language.ts';
import { call, type Output, useCommand, useLiveAnswer } from '../controls/operations.ts';
import { Page } from '../controls/Page.tsx';
import { navigate, type Params } from '../controls/route.ts';
import { SearchField } from '../controls/SearchField.tsx';
import { useIncomingSheet } from '../sheets/incoming.ts';
import { UnsettledBadge, useRecordStates } from '../sync/RecordState.tsx';
import { ReminderBadge, StatusBadge } from './badges.tsx';
import { ClassExport } from './ClassExport.tsx';
import { type Imported, LastImport } from './LastImport.tsx';

const ImportStudents = lazy(async () => ({ default: (await import('./ImportStudents.tsx')).ImportStudents }));

const PAGE = 200;

export type Filter = Omit<RosterFilter, 'expiring'>;
type Listed = Output<'students.list'>['rows'][number];

function TwoLines({ first, second, bold }: { first: string; second: string; bold?: boolean }) {
  return (
    <Stack gap={0} miw={0}>
      <Text size="sm" fw={bold ? 700 : undefined} truncate>
        {first}
      </Text>
      <Text size="xs" c="dimmed" truncate>
        {second}
      </Text>
    </Stack>
  );
}

function AddStudent({ onClose }: { onClose(): void }) {
  const { t } = useTranslation(['students', 'common']);
  const add = useCommand('students.add', { onSuccess: ({ id }) => navigate('students', { id }, { replace: true }) });
  return (
    <Modal opened title={t('list.add')} closeButtonProps={{ 'aria-label': t('common:close') }} onClose={onClose}>
      <form action={(form) => add.mutate({ name: String(form.get('name')) })}>
        <TextInput
          name="name"
          required
          data-autofocus
          maxLength={200}
          label={t('field.name')}
          description={t('list.anyScript')}
        />
        <Group justify="flex-end" mt="md">
          <Button type="submit" loading={add.isPending}>
            {t('common:add')}
          </Button>
        </Group>
      </form>
    </Modal>
  );
}

function BlankIntakeMenu() {
  const { t } = useTranslation('students');
  return (
    <Menu position="bottom-end">
      <Menu.Target>
        <Button variant="subtle" color="gray" rightSection={<ChevronDown />}>
          {t('intake.title')}
        </Button>
      </Menu.Target>
      <Menu.Dropdown>
        {useLanguages().map(({ code, name }) => (
          <Menu.Item
            key={code}
            lang={code}
            onClick={async () => saveFile(await call('students.intake', { language: code }))}
          >
            {name}
          </Menu.Item>
        ))}
      </Menu.Dropdown>
    </Menu>
  );
}

interface Props {
  filter: Filter;
  onFilter(filter: Filter): void;
  imported?: Imported;
  onImported(imported?: Imported): void;
  params: Params;
}

export function StudentList({ filter, onFilter, imported, onImported, params }: Props) {
  const { t } = useTranslation(['students', 'common']);
  const [limit, setLimit] = useState(PAGE);
  const chosen = { ...filter, expiring: params.expiring !== undefined };
  const { data } = useLiveAnswer('students.list', { ...chosen, limit });
  const states = useRecordStates('student', data?.rows.slice(0, 1000).map(({ id }) => id) ?? []);
  const go = (changes: Params) => navigate('students', { ...params, ...changes }, { replace: true });
  const [dropped, setDropped] = useState<SheetSource>();
  useIncomingSheet((source) => {
    setDropped(source);
    go({ dialog: 'import' });
  }, !params.dialog);

  function close() {
    setDropped(undefined);
    go({ dialog: undefined });
  }

  const columns: Column<Listed>[] = [
    {
      title: t('field.name'),
      width: '3fr',
      cell: ({ id, name, otherNames }) => (
        <Group gap="xs" wrap="nowrap" miw={0}>
          <TwoLines bold first={name} second={otherNames.join(' · ')} />
          <UnsettledBadge state={states[id]} />
        </Group>
      ),
    },
    { title: t('field.nationality'), width: '1.2fr', cell: (row) => row.nationality },
    { title: t('field.visa'), width: '84px', cell: (row) => <TwoLines first={row.visa} second={row.visaExpiry} /> },
    { title: t('field.school'), width: '2.2fr', cell: (row) => <TwoLines first={row.school} second={row.group} /> },
    { title: t('field.advisor'), width: '1.2fr', cell: (row) => row.advisor },
    { title: t('list.documents'), width: '112px', cell: (row) => <StatusBadge status={row.status} /> },
    {
      title: t('list.reminders'),
      width: '150px',
      cell: ({ reminders }) => (
        <Stack gap={2}>
          {reminders.map((each) => (
            <ReminderBadge key={each.subject} reminder={each} />
          ))}
        </Stack>
      ),
    },
  ];
  const choice = {
    size: 'xs',
    w: 125,
    clearable: true,
    clearButtonProps: { 'aria-label': t('list.clearFilter') },
  } as const;
  const importButton = (
    <Button leftSection={<FileSpreadsheet />} onClick={() => go({ dialog: 'import' })}>
      {t('common:import')}
    </Button>
  );

  return (
    <Page
      fill
      title={t('list.title')}
      tools={<SearchField w={220} value={filter.query} onChange={(query) => onFilter({ ...filter, query })} />}
      actions={
        <>
          <BlankIntakeMenu />
          <Button variant="default" leftSection={<UserPlus />} onClick={() => go({ dialog: 'add' })}>
            {t('list.add')}
          </Button>
          {importButton}
        </>
      }
    >
      {imported && <LastImport imported={imported} onDone={() => onImported(undefined)} />}
      {!data && <Loading />}
      {data?.all === 0 && (
        <EmptyState icon={GraduationCap} title={t('list.empty')} hint={t('list.emptyHint')}>
          {importButton}
        </EmptyState>
      )}
      {data && data.all > 0 && (
        <>
          <Group gap="xs" px="lg" py="xs">
            {(Object.entries(data.facets) as [Facet, string[]][]).map(([facet, values]) => (
              <Select
                key={facet}
                {...choice}
                w={facet === 'school' ? 160 : 100}
                searchable
                limit={100}
                comboboxProps={{ width: 240, position: 'bottom-start' }}
                data={values}
                placeholder={t(`field.${facet}`)}
                aria-label={t(`field.${facet}`)}
                value={filter.facets[facet] || null}
                onChange={(value) => onFilter({ ...filter, facets: { ...filter.facets, [facet]: value ?? '' } })}
              />
            ))}
            <Select
              {...choice}
              data={(['none', ...STATUSES] as const).map((value) => ({ value, label: t(`status.${value}`) }))}
              placeholder={t('list.documents')}
              aria-label={t('list.documents')}
              value={filter.status ?? null}
              onChange={(status) => onFilter({ ...filter, status: status ?? undefined })}
            />
            <Chip size="xs" checked={chosen.expiring} onChange={(on) => go({ expiring: on ? '1' : undefined })}>
              {t('list.expiring')} · {data.expiring}
            </Chip>
            <Button
              size="xs"
              variant="default"
              ml="auto"
              leftSection={<FolderDown />}
              disabled={data.found === 0}
              onClick={() => go({ dialog: 'export' })}
            >
              {t('classExport.open', { n: data.found })}
            </Button>
          </Group>
          <DataTable
            label={t('list.title')}
            items={data.rows}
            columns={columns}
            rowHeight={54}
            keyOf={(row) => row.id}
            onOpen={({ id }) => navigate('students', { id })}
            onEnd={() => data.found > limit && setLimit(limit * 2)}
            empty={<EmptyState icon={SearchX} title={t('common:nothingFound')} />}
          />
        </>
      )}
      {params.dialog === 'add' && <AddStudent onClose={close} />}
      {params.dialog === 'export' && <ClassExport filter={chosen} onClose={close} />}
      <Suspense>
        {params.dialog === 'import' && <ImportStudents initial={dropped} onImported={onImported} onClose={close} />}
      </Suspense>
    </Page>
  );
}
