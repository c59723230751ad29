import { ActionIcon, Button, Group, Text } from '@mantine/core';
import { Pencil, Plus, SearchX, Trash2 } from 'lucide-react';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { EmptyState } from '../controls/EmptyState.tsx';
import { showDone } from '../controls/notify.tsx';
import { call, useAnswer } from '../controls/operations.ts';
import { SearchField } from '../controls/SearchField.tsx';
import type { AliasDraft } from './AliasDialog.tsx';
import classes from './search.module.css';

/** More than anyone reads through; the rest are reached by typing. */
const SHOWN = 200;

export function AliasList({ onEdit }: { onEdit(draft: AliasDraft): void }) {
  const { t } = useTranslation(['search', 'common']);
  const [typed, setTyped] = useState('');
  const sought = typed.trim().normalize().toLowerCase();
  const groups = useAnswer('search.aliases').filter(({ names }) => names.join(' ').toLowerCase().includes(sought));

  async function remove({ id, names }: AliasDraft) {
    await call('search.saveAlias', { id, names: [] });
    showDone(t('common:deleted'), () => call('search.saveAlias', { id, names }));
  }

  return (
    <>
      <Group gap="xs" wrap="nowrap">
        <SearchField value={typed} onChange={setTyped} flex={1} />
        <Button leftSection={<Plus />} flex="none" onClick={() => onEdit({ names: [] })}>
          {t('aliases.add')}
        </Button>
      </Group>
      {groups.length === 0 ? (
        <EmptyState icon={SearchX} title={t('common:nothingFound')} />
      ) : (
        <div role="list" aria-label={t('aliases.title')}>
          {groups.slice(0, SHOWN).map((group) => (
            <div key={group.id} role="listitem" className={classes.row}>
              <Text size="sm">{group.names.join(' = ')}</Text>
              <ActionIcon
                variant="subtle"
                color="gray"
                aria-label={`${t('common:edit')}: ${group.names[0]}`}
                onClick={() => onEdit(group)}
              >
                <Pencil />
              </ActionIcon>
              <ActionIcon
                variant="subtle"
                color="gray"
                aria-label={`${t('common:delete')}: ${group.names[0]}`}
                onClick={() => void remove(group)}
              >
                <Trash2 />
              </ActionIcon>
            </div>
          ))}
        </div>
      )}
    </>
  );
}
