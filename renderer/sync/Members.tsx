import { Badge, Button, Group, Modal, Stack, Text, Title } from '@mantine/core';
import { MonitorSmartphone, Plus } from 'lucide-react';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { Address } from '#core/server/connection.ts';
import { Loading } from '../controls/Boundary.tsx';
import { EmptyState } from '../controls/EmptyState.tsx';
import { useCommand, useLiveAnswer } from '../controls/operations.ts';
import { type MemberDraft, MemberDialog } from './MemberDialog.tsx';
import classes from './sync.module.css';

const SMALL = { size: 'compact-sm', variant: 'default' } as const;

/** The desks and websites that have a role on the server. */
export function Members({ address }: { address: Address }) {
  const { t } = useTranslation(['sync', 'common']);
  const { data: members, refetch } = useLiveAnswer('sync.members', address, { gcTime: 0 });
  const [editing, setEditing] = useState<MemberDraft>();
  const [revoking, setRevoking] = useState<string>();
  function closeDialogs() {
    setEditing(undefined);
    setRevoking(undefined);
    void refetch();
  }
  const revoke = useCommand('sync.revoke', { onSuccess: closeDialogs });
  if (!members) return <Loading />;

  return (
    <Stack maw={820} gap="xs">
      <Group gap="xs">
        <Title order={2} mr="auto">
          {t('members.title')}
        </Title>
        <Button variant="default" onClick={() => setEditing({ site: true, areas: [] })}>
          {t('members.addSite')}
        </Button>
        <Button leftSection={<Plus />} onClick={() => setEditing({ site: false, areas: [] })}>
          {t('members.addDesk')}
        </Button>
      </Group>
      {members.length === 0 ? (
        <EmptyState icon={MonitorSmartphone} title={t('members.none')} hint={t('members.noneHint')} />
      ) : (
        <div role="list" aria-label={t('members.title')}>
          {members.map(({ name, site, areas, revoked, connected }) => (
            <div key={name} role="listitem" className={classes.entry}>
              <div>
                <Text size="sm" fw={600}>
                  {name}
                </Text>
                <Text size="xs" c="dimmed">
                  {site ? t('members.site') : areas.map((area) => t(`areas.${area}`)).join(', ')}
                </Text>
              </div>
              {connected && <Badge color="green">{t('state.online')}</Badge>}
              {revoked && <Badge color="red">{t('state.revoked')}</Badge>}
              {!revoked && !site && (
                <Button {...SMALL} onClick={() => setEditing({ name, site, areas })}>
                  {t('common:edit')}
                </Button>
              )}
              {!revoked && (
                <Button {...SMALL} onClick={() => setRevoking(name)}>
                  {t('members.revoke')}
                </Button>
              )}
            </div>
          ))}
        </div>
      )}
      {editing && <MemberDialog address={address} draft={editing} onClose={closeDialogs} />}
      {revoking !== undefined && (
        <Modal opened title={`${t('members.revoke')}: ${revoking}`} onClose={closeDialogs}>
          <Text size="sm">{t('members.revokeWarning')}</Text>
          <Group justify="flex-end" gap="xs" mt="md">
            <Button variant="default" data-autofocus onClick={closeDialogs}>
              {t('common:cancel')}
            </Button>
            <Button
              color="red"
              loading={revoke.isPending}
              onClick={() => revoke.mutate({ ...address, name: revoking })}
            >
              {t('members.revoke')}
            </Button>
          </Group>
        </Modal>
      )}
    </Stack>
  );
}
