import { ActionIcon, Button, Group, SimpleGrid, Stack, Text, Title } from '@mantine/core';
import { SearchCheck, X } from 'lucide-react';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { Boundary } from '../controls/Boundary.tsx';
import { EmptyState } from '../controls/EmptyState.tsx';
import { useFormats } from '../controls/language.ts';
import { useAnswer, useCommand } from '../controls/operations.ts';
import { Page } from '../controls/Page.tsx';
import { AliasDialog, type AliasDraft } from './AliasDialog.tsx';
import { AliasList } from './AliasList.tsx';
import classes from './search.module.css';

export function SearchTuning() {
  const { t } = useTranslation('search');
  const [editing, setEditing] = useState<AliasDraft>();
  return (
    <Page title={t('tuning.title')}>
      <SimpleGrid cols={{ base: 1, md: 2 }} spacing={40} maw={1200}>
        <Stack gap="xs">
          <Title order={2}>{t('misses.title')}</Title>
          <Text size="sm" c="dimmed">
            {t('misses.hint')}
          </Text>
          <Boundary>
            <Misses onAlias={(query) => setEditing({ names: [query] })} />
          </Boundary>
        </Stack>
        <Stack gap="xs">
          <Title order={2}>{t('aliases.title')}</Title>
          <Text size="sm" c="dimmed">
            {t('aliases.hint')}
          </Text>
          <AliasList onEdit={setEditing} />
        </Stack>
      </SimpleGrid>
      {editing && <AliasDialog draft={editing} onClose={() => setEditing(undefined)} />}
    </Page>
  );
}

function Misses({ onAlias }: { onAlias(query: string): void }) {
  const { t } = useTranslation('search');
  const formats = useFormats();
  const misses = useAnswer('search.misses', { index: 'guide' });
  const dismiss = useCommand('search.dismissMiss');
  if (misses.length === 0) return <EmptyState icon={SearchCheck} title={t('misses.none')} />;
  return (
    <div role="list" aria-label={t('misses.title')}>
      {misses.map(({ query, language, times, lastOn }) => (
        <div key={query} role="listitem" className={classes.row}>
          <div>
            <Text fw={600} lang={language}>
              {query}
            </Text>
            <Text size="xs" c="dimmed">
              {t('misses.times', { count: times })} · {formats.day(lastOn)}
            </Text>
          </div>
          <Group gap={4} wrap="nowrap">
            <Button size="compact-sm" variant="subtle" onClick={() => onAlias(query)}>
              {t('aliases.add')}
            </Button>
            <ActionIcon
              variant="subtle"
              color="gray"
              aria-label={t('misses.dismiss', { query })}
              onClick={() => dismiss.mutate({ query })}
            >
              <X />
            </ActionIcon>
          </Group>
        </div>
      ))}
    </div>
  );
}
