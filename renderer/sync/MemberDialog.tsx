import { Button, Checkbox, Group, Modal, Stack, Text, Textarea, TextInput } from '@mantine/core';
import { useClipboard } from '@mantine/hooks';
import { Check, Copy } from 'lucide-react';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { safeFileName } from '#core/pdf/file-name.ts';
import type { Address } from '#core/server/connection.ts';
import { DESK_AREAS, type DeskArea } from '#core/store/kind.ts';
import { saveFile } from '../controls/files.ts';
import { describe } from '../controls/notify.tsx';
import { useCommand, useLiveAnswer } from '../controls/operations.ts';
import { useSession } from '../controls/session.ts';
import { useJoin } from './joining.ts';

/** Without a name it is a new desk or website. */
export interface MemberDraft {
  name?: string;
  site: boolean;
  areas: DeskArea[];
}

export function MemberDialog({ address, draft, onClose }: { address: Address; draft: MemberDraft; onClose(): void }) {
  const { t } = useTranslation(['sync', 'common']);
  const [name, setName] = useState(draft.name ?? '');
  const [areas, setAreas] = useState(draft.areas);
  const addDesk = useCommand('sync.addDesk');
  const addSite = useCommand('sync.addSite');
  const changeAreas = useCommand('sync.setAreas', { onSuccess: onClose });
  const command = draft.site ? addSite : draft.name ? changeAreas : addDesk;
  const secret = addDesk.data?.code ?? addSite.data?.postgres;

  return (
    <Modal
      opened
      size="lg"
      closeOnClickOutside={!secret}
      title={draft.name ?? t(draft.site ? 'members.addSite' : 'members.addDesk')}
      onClose={onClose}
    >
      {secret ? (
        <Credentials name={name} secret={secret} file={addDesk.data?.file} onDone={onClose} />
      ) : (
        <form
          onSubmit={(event) => {
            event.preventDefault();
            command.mutate({ ...address, name, areas });
          }}
        >
          <Stack>
            {!draft.name && (
              <TextInput
                data-autofocus
                label={t('common:name')}
                maxLength={60}
                value={name}
                onChange={(event) => setName(event.currentTarget.value)}
              />
            )}
            {!draft.site && (
              <Checkbox.Group
                label={t('common:areas')}
                description={t('members.areasHint')}
                value={areas}
                onChange={(next) => setAreas(next as DeskArea[])}
              >
                <Stack gap="xs" mt="xs">
                  {DESK_AREAS.map((area) => (
                    <Checkbox key={area} value={area} label={t(`areas.${area}`)} />
                  ))}
                </Stack>
              </Checkbox.Group>
            )}
            <Button type="submit" ml="auto" disabled={name.trim() === ''} loading={command.isPending}>
              {t(draft.name ? 'common:save' : 'common:add')}
            </Button>
          </Stack>
        </form>
      )}
    </Modal>
  );
}

function Credentials({ name, secret, file, onDone }: { name: string; secret: string; file?: string; onDone(): void }) {
  const { t } = useTranslation(['sync', 'common']);
  const clipboard = useClipboard();
  const join = useJoin();
  // A sample desk goes by the join screen, which warns that it has no password.
  const { isSample } = useSession();
  const isAlone = useLiveAnswer('sync.status', undefined).data?.name === null;
  return (
    <Stack>
      <Text size="sm">
        {t('members.shownOnce')} {file && t('members.nextStep')}
      </Text>
      <Textarea
        label={t(file ? 'join.code' : 'server.postgres')}
        readOnly
        rows={4}
        value={secret}
        error={join.error && describe(join.error)}
        onFocus={(event) => event.currentTarget.select()}
      />
      <Group gap="xs">
        <Button
          variant="default"
          leftSection={clipboard.copied ? <Check /> : <Copy />}
          onClick={() => clipboard.copy(secret)}
        >
          {t('common:copy')}
        </Button>
        {file && (
          <Button
            variant="default"
            onClick={() => void saveFile({ name: safeFileName(name, 'json'), bytes: new TextEncoder().encode(file) })}
          >
            {t('members.saveFile')}
          </Button>
        )}
        {file && isAlone && !isSample && (
          <Button variant="default" loading={join.isPending} onClick={() => join.mutate({ invitation: secret })}>
            {t('members.joinHere')}
          </Button>
        )}
        <Button ml="auto" onClick={onDone}>
          {t('common:done')}
        </Button>
      </Group>
    </Stack>
  );
}
