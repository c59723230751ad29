import { Button, Group, Modal, TextInput } from '@mantine/core';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { describe } from '../controls/notify.tsx';
import { useCommand } from '../controls/operations.ts';

export interface AliasDraft {
  id?: string;
  names: string[];
}

export function AliasDialog({ draft, onClose }: { draft: AliasDraft; onClose(): void }) {
  const { t } = useTranslation(['search', 'common']);
  const [typed, setTyped] = useState(draft.names.join(', ') + (draft.names.length === 1 ? ', ' : ''));
  const save = useCommand('search.saveAlias', { onSuccess: onClose, onError() {} });
  const names = typed.split(/[,，、=]/).filter((name) => name.trim() !== '');
  return (
    <Modal opened onClose={onClose} title={t(draft.id ? 'common:edit' : 'aliases.add')}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          save.mutate({ id: draft.id, names });
        }}
      >
        <TextInput
          data-autofocus
          label={t('aliases.names')}
          description={t('aliases.example')}
          value={typed}
          error={save.error && describe(save.error)}
          onChange={(event) => setTyped(event.currentTarget.value)}
        />
        <Group justify="flex-end" mt="md" gap="xs">
          <Button variant="default" onClick={onClose}>
            {t('common:cancel')}
          </Button>
          <Button type="submit" disabled={names.length === 0} loading={save.isPending}>
            {t('common:save')}
          </Button>
        </Group>
      </form>
    </Modal>
  );
}
