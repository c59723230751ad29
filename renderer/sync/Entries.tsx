import { Button, Group, Modal, Pagination, Text } from '@mantine/core';
import { CircleCheck } from 'lucide-react';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { Boundary, Loading } from '../controls/Boundary.tsx';
import { EmptyState } from '../controls/EmptyState.tsx';
import { saveFile } from '../controls/files.ts';
import { useFormats } from '../controls/language.ts';
import { describe } from '../controls/notify.tsx';
import { type Input, type Output, useCommand, useLiveAnswer } from '../controls/operations.ts';
import { navigate } from '../controls/route.ts';
import { useFieldNames } from './fields.ts';
import { RefusedEditor } from './RefusedEditor.tsx';
import { useWording } from './wording.ts';
import classes from './sync.module.css';

const PAGE = 25;
const SMALL = { size: 'compact-sm', variant: 'default' } as const;

/** Some refused entries, or without `seqs` all of them. */
type Chosen = Input<'sync.discard'>;

export function Entries({ state, total }: { state: Input<'sync.entries'>['state']; total: number }) {
  const { t } = useTranslation(['sync', 'common']);
  const [turnedTo, setPage] = useState(1);
  const [editing, setEditing] = useState<number>();
  const [discarding, setDiscarding] = useState<Chosen>();
  const pages = Math.max(1, Math.ceil(total / PAGE));
  const page = Math.min(turnedTo, pages);
  const { data: entries } = useLiveAnswer('sync.entries', { state, offset: (page - 1) * PAGE, limit: PAGE });
  const retry = useCommand('sync.retry');

  if (!entries) return <Loading />;
  if (entries.length === 0) return <EmptyState icon={CircleCheck} title={t(`${state}.none`)} />;

  function actionsFor({ seq, action, mayDecide, overtaken }: (typeof entries & object)[number]) {
    if (state === 'pending') return null;
    if (!mayDecide)
      return (
        <Text size="xs" c="dimmed">
          {t('notYours')}
        </Text>
      );
    if (state === 'conflict')
      return (
        <Button size="compact-sm" onClick={() => navigate('sync', { conflict: String(seq) })}>
          {t('conflict.resolve')}
        </Button>
      );
    return (
      <>
        {!overtaken && (
          <Button {...SMALL} disabled={retry.isPending} onClick={() => retry.mutate({ seqs: [seq] })}>
            {t('common:retry')}
          </Button>
        )}
        {!overtaken && action !== 'delete' && (
          <Button {...SMALL} onClick={() => setEditing(seq)}>
            {t('common:edit')}
          </Button>
        )}
        <Button {...SMALL} onClick={() => setDiscarding({ seqs: [seq] })}>
          {t('refused.discard')}
        </Button>
      </>
    );
  }

  return (
    <>
      {state === 'refused' && total > 1 && (
        <Group gap="xs" mt="sm">
          <Button {...SMALL} loading={retry.isPending} onClick={() => retry.mutate({})}>
            {t('refused.retryAll')}
          </Button>
          <Button {...SMALL} onClick={() => setDiscarding({})}>
            {t('refused.discardAll')}
          </Button>
        </Group>
      )}
      <div role="list" aria-label={t(`${state}.title`)}>
        {entries.map((entry) => (
          <div key={entry.seq} role="listitem" className={classes.entry}>
            <Summary entry={entry} />
            {actionsFor(entry)}
          </div>
        ))}
      </div>
      {pages > 1 && <Pagination mt="sm" size="sm" withControls={false} total={pages} value={page} onChange={setPage} />}
      {editing !== undefined && (
        <Modal opened size="lg" title={t('refused.edit')} onClose={() => setEditing(undefined)}>
          <Boundary>
            <RefusedEditor seq={editing} onDone={() => setEditing(undefined)} />
          </Boundary>
        </Modal>
      )}
      {discarding && <Discard chosen={discarding} onClose={() => setDiscarding(undefined)} />}
    </>
  );
}

function Summary({ entry }: { entry: Output<'sync.entries'>[number] }) {
  const { t } = useTranslation('sync');
  const wording = useWording();
  const namesIn = useFieldNames();
  const formats = useFormats();
  const { kind, label, action, fields, reason, givesBack, overtaken, writtenAt } = entry;
  const details = [
    t(givesBack ? 'actions.giveBack' : `actions.${action}`),
    fields.map(namesIn(kind).field).join(', '),
    formats.moment(writtenAt),
  ];
  return (
    <div>
      <Text size="sm" fw={600}>
        {[wording.kind(kind), label].filter(Boolean).join(' · ')}
      </Text>
      <Text size="xs" c="dimmed">
        {details.filter(Boolean).join(' · ')}
      </Text>
      {reason && (
        <Text size="sm" c="var(--mantine-color-error)">
          {describe(reason)}
        </Text>
      )}
      {reason && overtaken && <Text size="sm">{t('errors.overtaken')}</Text>}
    </div>
  );
}

/** The one thing here that cannot be taken back, so it asks first and offers a copy. */
function Discard({ chosen, onClose }: { chosen: Chosen; onClose(): void }) {
  const { t } = useTranslation(['sync', 'common']);
  const discard = useCommand('sync.discard', { onSuccess: onClose });
  const keepCopy = useCommand('sync.export', { onSuccess: saveFile });
  return (
    <Modal opened title={t(chosen.seqs ? 'refused.discard' : 'refused.discardAll')} onClose={onClose}>
      <Text size="sm">{t('refused.warning')}</Text>
      <Group justify="flex-end" gap="xs" mt="md">
        <Button variant="default" data-autofocus loading={keepCopy.isPending} onClick={() => keepCopy.mutate(chosen)}>
          {t('refused.keepCopy')}
        </Button>
        <Button color="red" loading={discard.isPending} onClick={() => discard.mutate(chosen)}>
          {t('refused.discard')}
        </Button>
      </Group>
    </Modal>
  );
}
