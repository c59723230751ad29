import { ActionIcon, Button, Menu, Modal, Text } from '@mantine/core';
import { Download, ScrollText, ShieldUser, UserRoundX } from 'lucide-react';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { saveAll } from '../controls/autosave.ts';
import { saveFile } from '../controls/files.ts';
import { showDone } from '../controls/notify.tsx';
import { call, useCommand } from '../controls/operations.ts';
import { navigate } from '../controls/route.ts';
import { useMay } from '../controls/session.ts';
import { SecretForm } from './SecretForm.tsx';

interface Props {
  /** The name of the person's kind, such as `student`. */
  kind: string;
  id: string;
  name: string;
  /** For a screen that shows the person to leave. */
  onErased?(): void;
  /** Where the menu is what the screen is for, its button says so in words. */
  spelledOut?: boolean;
}

/** Erasure is the one thing that cannot be undone, so it is the one thing that is confirmed. */
function EraseDialog({ kind, id, name, onErased, onClose }: Props & { onClose(): void }) {
  const { t } = useTranslation('accounts');
  async function erase() {
    await saveAll();
    await call('accounts.erase', { kind, id });
    onClose();
    onErased?.();
    showDone(t('privacy.erased'));
  }
  return (
    <Modal opened title={t('privacy.eraseWho', { name })} onClose={onClose}>
      <SecretForm action={t('privacy.erase')} color="red" onSubmit={erase} onCancel={onClose}>
        <Text size="sm">{t('privacy.eraseWarning')}</Text>
      </SecretForm>
    </Modal>
  );
}

/** What a person may ask of us about their data: a copy, who has seen it, and erasure. */
export function PersonalDataMenu(props: Props) {
  const { kind, id, name } = props;
  const { t } = useTranslation('accounts');
  const may = useMay();
  const [erasing, setErasing] = useState(false);
  const exporting = useCommand('accounts.exportPerson', { onSuccess: saveFile });
  const opener = {
    variant: 'default',
    loading: exporting.isPending,
    'aria-label': `${t(props.spelledOut ? 'privacy.exportOrErase' : 'privacy.title')}: ${name}`,
  };
  return (
    <>
      <Menu position="bottom-end" floatingStrategy="fixed" withinPortal={false} withInitialFocusPlaceholder={false}>
        <Menu.Target>
          {props.spelledOut ? (
            <Button {...opener} leftSection={<ShieldUser />}>
              {t('privacy.exportOrErase')}
            </Button>
          ) : (
            <ActionIcon {...opener} size="input-sm" title={t('privacy.title')}>
              <ShieldUser />
            </ActionIcon>
          )}
        </Menu.Target>
        <Menu.Dropdown>
          <Menu.Item leftSection={<Download />} onClick={() => exporting.mutate({ kind, id })}>
            {t('privacy.export')}
          </Menu.Item>
          {may('own') && (
            <Menu.Item leftSection={<ScrollText />} onClick={() => navigate('audit', { record: id })}>
              {t('trail.title')}
            </Menu.Item>
          )}
          <Menu.Item c="var(--mantine-color-error)" leftSection={<UserRoundX />} onClick={() => setErasing(true)}>
            {t('privacy.erase')}
          </Menu.Item>
        </Menu.Dropdown>
      </Menu>
      {erasing && <EraseDialog {...props} onClose={() => setErasing(false)} />}
    </>
  );
}
