import { Button, Group, Select, Table, Text } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import { ShieldCheck } from 'lucide-react';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { subjectOf } from '#core/accounts/trail-words.ts';
import { EmptyState } from '../controls/EmptyState.tsx';
import { type Output, useAnswer, useCommand, useLiveAnswer } from '../controls/operations.ts';
import { Page } from '../controls/Page.tsx';
import { SearchField } from '../controls/SearchField.tsx';
import { useMay } from '../controls/session.ts';
import { PersonalDataMenu } from './PersonalDataMenu.tsx';
import { Section } from './Section.tsx';

const DAY_CHOICES = [7, 14, 30, 60, 90, 180, 365, 730, 1095, 1825];
const DUE_SHOWN = 50;

function Requests() {
  const { t } = useTranslation(['accounts', 'common']);
  const [typed, setTyped] = useState('');
  const [name] = useDebouncedValue(typed.trim(), 200);
  const found = useLiveAnswer('accounts.findPeople', { name }).data ?? [];
  const search = <SearchField placeholder={t('common:name')} value={typed} onChange={setTyped} />;
  return (
    <Section title={t('privacy.requests')} hint={t('privacy.requestsHint')} control={search}>
      {name && found.length === 0 && (
        <Text size="sm" c="dimmed">
          {t('common:nothingFound')}
        </Text>
      )}
      {found.length > 0 && (
        <Table aria-label={t('privacy.requests')}>
          <Table.Tbody>
            {found.map(({ changedAt, ...person }) => (
              <Table.Tr key={person.id}>
                <Table.Td fw={700}>{person.name}</Table.Td>
                <Table.Td c="dimmed">{t(`subjects.${subjectOf(person)}`)}</Table.Td>
                <Table.Td c="dimmed">{t('privacy.lastActive', { at: changedAt })}</Table.Td>
                <Table.Td ta="end">
                  <PersonalDataMenu spelledOut {...person} />
                </Table.Td>
              </Table.Tr>
            ))}
          </Table.Tbody>
        </Table>
      )}
    </Section>
  );
}

function Retention({ kind, days, automatic, due }: Output<'accounts.retention'>[number]) {
  const { t } = useTranslation('accounts');
  const set = useCommand('accounts.setRetention');
  const keep = useCommand('accounts.keep');
  const title = `${t('privacy.retention')}: ${t(`subjects.${subjectOf({ kind })}`)}`;
  const data = [...new Set([...DAY_CHOICES, days])].map((each) => ({
    value: String(each),
    label: t('privacy.days', { days: each }),
  }));
  const choice = (
    <Select
      w={140}
      aria-label={title}
      disabled={!useMay()('own')}
      data={data}
      value={String(days)}
      onChange={(value) => set.mutate({ kind, days: Number(value) })}
    />
  );
  return (
    <Section title={title} hint={t(automatic ? 'privacy.automatic' : 'privacy.advised')} control={choice}>
      {!automatic && <Text size="sm">{t('privacy.due', { due: due.length })}</Text>}
      {due.length > 0 && (
        <Table aria-label={title}>
          <Table.Tbody>
            {due.slice(0, DUE_SHOWN).map(({ id, name, lastNeeded }) => (
              <Table.Tr key={id}>
                <Table.Td fw={700}>{name}</Table.Td>
                <Table.Td c="dimmed">{t('privacy.lastActive', { at: lastNeeded })}</Table.Td>
                <Table.Td>
                  <Group gap="xs" justify="end">
                    <Button variant="default" onClick={() => keep.mutate({ kind, id })}>
                      {t('privacy.keep')}
                    </Button>
                    <PersonalDataMenu spelledOut kind={kind} id={id} name={name} />
                  </Group>
                </Table.Td>
              </Table.Tr>
            ))}
          </Table.Tbody>
        </Table>
      )}
    </Section>
  );
}

export function Privacy() {
  const { t } = useTranslation('accounts');
  const kinds = useAnswer('accounts.retention');
  return (
    <Page title={t('privacy.title')}>
      {kinds.length === 0 ? <EmptyState icon={ShieldCheck} title={t('privacy.none')} /> : <Requests />}
      {kinds.map((each) => (
        <Retention key={each.kind} {...each} />
      ))}
    </Page>
  );
}
