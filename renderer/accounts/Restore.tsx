import { Anchor, Button, ScrollArea, Stack, Text } from '@mantine/core';
import { FolderOpen, History } from 'lucide-react';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { useFormats } from '../controls/language.ts';
import { showDone } from '../controls/notify.tsx';
import { call, type Input, type Output, queries, useAnswer } from '../controls/operations.ts';
import { Choice } from './Choice.tsx';
import { NameOrOwnerField, RecoveryKeyField } from './fields.tsx';
import { NewPassword, Password, SecretForm, type Typed } from './SecretForm.tsx';

type Source = Input<'accounts.inspectBackup'>;
type Chosen = Output<'accounts.inspectBackup'> & { source: Source };

interface Props {
  using: 'accounts.restore' | 'accounts.restoreOver';
  onDone?(): void;
  onCancel?(): void;
}

function Unlock({ using, chosen, onDone, onCancel }: Props & { chosen: Chosen }) {
  const { t } = useTranslation('accounts');
  const [byKey, setByKey] = useState(false);
  const { source, madeAt, needsPassword } = chosen;
  async function restore(typed: Typed) {
    const recoveryKey = byKey ? typed('recoveryKey') : undefined;
    await call(using, { ...source, recoveryKey, name: typed('name'), password: typed('password') });
    // Every answer that the window holds is of another database.
    void queries.invalidateQueries();
    showDone(t('restore.done', { madeAt }));
    onDone?.();
  }
  return (
    <SecretForm action={t('restore.action')} onSubmit={restore} onCancel={onCancel}>
      <Text fw={700}>{t('restore.of', { madeAt })}</Text>
      {needsPassword && (
        <>
          {byKey && <RecoveryKeyField />}
          <NameOrOwnerField />
          {byKey ? <NewPassword /> : <Password description={t('restore.oldPassword')} autoFocus />}
          <Anchor component="button" type="button" size="sm" ta="start" onClick={() => setByKey(!byKey)}>
            {t(byKey ? 'restore.usePassword' : 'restore.useKey')}
          </Anchor>
        </>
      )}
    </SecretForm>
  );
}

/** Choosing a backup, and opening it. */
export function Restore(props: Props) {
  const { t } = useTranslation(['accounts', 'common']);
  const formats = useFormats();
  const shelf = useAnswer('accounts.shelf');
  const [chosen, setChosen] = useState<Chosen>();
  const choose = async (source: Source) => setChosen({ source, ...(await call('accounts.inspectBackup', source)) });
  async function chooseFile() {
    const path = await call('window.choosePath', { to: 'open' });
    if (path) await choose({ path });
  }

  if (chosen) return <Unlock {...props} chosen={chosen} onCancel={() => setChosen(undefined)} />;
  return (
    <Stack gap="xs">
      {shelf.length > 0 && (
        <ScrollArea.Autosize mah={250} type="auto">
          <Stack gap="xs">
            {shelf.map(({ madeAt, occasion }) => (
              <Choice
                key={madeAt + occasion}
                icon={History}
                title={formats.moment(madeAt)}
                hint={t(`backup.${occasion}`)}
                onClick={() => void choose({ shelved: madeAt })}
              />
            ))}
          </Stack>
        </ScrollArea.Autosize>
      )}
      <Choice
        icon={FolderOpen}
        title={t('restore.chooseFile')}
        hint={t('restore.fileHint')}
        onClick={() => void chooseFile()}
      />
      {props.onCancel && (
        <Button variant="default" onClick={props.onCancel}>
          {t('common:cancel')}
        </Button>
      )}
    </Stack>
  );
}
