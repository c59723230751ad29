import { Alert, Button, Divider, Drawer, Group, Menu, Stack, Text } from '@mantine/core';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { OPEN, type Reason, REPORT_REASONS } from '#core/marketplace/listing.ts';
import { Refusal } from '#core/refusal.ts';
import { useFormats } from '../../controls/language.ts';
import { showDone } from '../../controls/notify.tsx';
import { call, type Output, useAnswer } from '../../controls/operations.ts';
import { RecordState } from '../../sync/RecordState.tsx';
import { StatusBadge } from '../badges.tsx';
import { Evidence } from '../Evidence.tsx';
import { ListingText } from '../ListingText.tsx';
import { ListingForm } from '../post/ListingForm.tsx';
import { OFFERED, suspend } from '../reasons.ts';
import { useWording } from '../wording.ts';

function only([result]: Output<'marketplace.decide'>) {
  if (result?.failure) throw new Refusal(result.failure);
  return result!;
}

function Choices<Value extends string>({
  label,
  hint,
  values,
  nameOf,
  onPick,
}: {
  label: string;
  hint?: string;
  values: readonly Value[];
  nameOf(value: Value): string;
  onPick(value: Value): unknown;
}) {
  return (
    <Menu withinPortal={false} withInitialFocusPlaceholder={false}>
      <Menu.Target>
        <Button size="xs" variant="default">
          {label}
        </Button>
      </Menu.Target>
      <Menu.Dropdown>
        {hint && <Menu.Label>{hint}</Menu.Label>}
        {values.map((value) => (
          <Menu.Item key={value} onClick={() => onPick(value)}>
            {nameOf(value)}
          </Menu.Item>
        ))}
      </Menu.Dropdown>
    </Menu>
  );
}

export function ListingDrawer({ id: key, onClose }: { id: string; onClose(): void }) {
  const { t } = useWording();
  const formats = useFormats();
  const common = useTranslation().t;
  const inspection = useAnswer('marketplace.inspect', { key });
  const { listing, flags, history } = inspection;
  const { status, edition, seller } = listing;
  const [isEditing, setEditing] = useState(false);

  async function takeDown(reason: Reason) {
    const done = only(
      await call('marketplace.decide', { listings: [{ key, edition }], verdict: 'removed', reasons: [reason] }),
    );
    showDone(t('statuses.removed'), () => call('marketplace.undo', { listings: [done] }).then(only));
  }

  if (isEditing) return <ListingForm listing={listing} onClose={() => setEditing(false)} />;
  return (
    <Drawer
      opened
      position="right"
      size={620}
      title={key}
      closeButtonProps={{ 'aria-label': common('close') }}
      onClose={onClose}
    >
      <Stack gap="sm">
        <Group gap={6}>
          <StatusBadge status={status} />
          <RecordState kind="listing" id={key} />
        </Group>
        {listing.reason && (
          <Alert color="gray" title={t('toldSeller')} style={{ whiteSpace: 'pre-line' }}>
            <span lang={listing.authored}>{listing.reason}</span>
          </Alert>
        )}
        <ListingText listing={listing} />
        <Group gap={6}>
          {status !== 'sold' && status !== 'removed' && (
            <Button size="xs" variant="default" onClick={() => setEditing(true)}>
              {common('edit')}
            </Button>
          )}
          {OPEN.includes(status) && (
            <>
              <Choices
                label={t('markSold')}
                hint={t('browse.soldIsFinal')}
                values={['sold']}
                nameOf={() => t('statuses.sold')}
                onPick={() => call('marketplace.markSold', { key, edition })}
              />
              <Choices
                label={t('verbs.removed')}
                values={OFFERED}
                nameOf={(reason) => t(`reasons.${reason}`)}
                onPick={takeDown}
              />
            </>
          )}
          {status === 'approved' && (
            <Choices
              label={t('report')}
              values={REPORT_REASONS}
              nameOf={(reason) => (reason === 'gone' ? t('alreadyGone') : t(`reasons.${reason}`))}
              onPick={(reason) =>
                call('marketplace.report', { key, reason, reporter: `${t('atDesk')} ${listing.reports.length + 1}` })
              }
            />
          )}
          <Button
            size="xs"
            variant="subtle"
            color="red"
            onClick={() => (history.isSuspended ? call('marketplace.reinstate', { seller }) : suspend(seller))}
          >
            {t(history.isSuspended ? 'reinstate' : 'suspend')}
          </Button>
        </Group>
        {listing.decisions.map(({ verdict, reasons, reviewer, at }, index) => (
          <Text key={index} size="xs" c="dimmed">
            {[
              t(`statuses.${verdict}`),
              ...reasons.map((reason) => t(`reasons.${reason}`)),
              reviewer,
              formats.moment(at),
            ]
              .filter(Boolean)
              .join(' · ')}
          </Text>
        ))}
        <Divider />
        <Evidence listing={listing} flags={flags} more={inspection} />
      </Stack>
    </Drawer>
  );
}
