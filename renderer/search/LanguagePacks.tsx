import { Badge, Button, Stack, Text } from '@mantine/core';
import { FolderOpen } from 'lucide-react';
import { useTranslation } from 'react-i18next';
import { useLanguages } from '../controls/language.ts';
import { showDone } from '../controls/notify.tsx';
import { call, useAnswer, useCommand } from '../controls/operations.ts';
import { Page } from '../controls/Page.tsx';
import classes from './search.module.css';

export function LanguagePacks() {
  const { t } = useTranslation(['search', 'common']);
  const packs = useAnswer('packs.list');
  const builtIn = useLanguages().filter(({ code }) => !packs.some((pack) => pack.code === code));

  function installed({ name }: { name: string }) {
    showDone(t('packs.installed', { name }));
  }
  const install = useCommand('packs.install', { onSuccess: installed });
  const remove = useCommand('packs.remove');

  async function installFolder() {
    const folder = await call('window.choosePath', { to: 'folder' });
    if (folder) installed(await call('packs.installFolder', { folder }));
  }

  return (
    <Page
      title={t('packs.title')}
      actions={
        <Button variant="default" leftSection={<FolderOpen />} onClick={() => void installFolder()}>
          {t('packs.fromFolder')}
        </Button>
      }
    >
      <Stack maw={560} gap="xs">
        <Text size="sm" c="dimmed">
          {t('packs.hint')}
        </Text>
        <div role="list" aria-label={t('packs.title')}>
          {packs.map(({ code, name, isInstalled }) => (
            <div key={code} role="listitem" className={classes.row}>
              <Text lang={code} fw={600}>
                {name}
              </Text>
              <Button
                size="compact-sm"
                variant={isInstalled ? 'default' : 'filled'}
                disabled={install.isPending || remove.isPending}
                onClick={() => (isInstalled ? remove : install).mutate({ code })}
              >
                {t(isInstalled ? 'common:remove' : 'packs.install')}
              </Button>
            </div>
          ))}
          {builtIn.map(({ code, name }) => (
            <div key={code} role="listitem" className={classes.row}>
              <Text lang={code}>{name}</Text>
              <Badge color="gray">{t('packs.builtIn')}</Badge>
            </div>
          ))}
        </div>
      </Stack>
    </Page>
  );
}
