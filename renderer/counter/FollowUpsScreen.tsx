import { ActionIcon, Button, Group, Tooltip } from '@mantine/core';
import { BellRing, Check, MessageSquareText } from 'lucide-react';
import { useTranslation } from 'react-i18next';
import { keyDateLabel, readable, titleOf } from '#core/counter/breakdown.ts';
import { formatsOf } from '#core/language/formats.ts';
import { type Column, DataTable } from '../controls/DataTable.tsx';
import { EmptyState } from '../controls/EmptyState.tsx';
import { languageOf, loadLanguage, texts, useFormats } from '../controls/language.ts';
import { showDone } from '../controls/notify.tsx';
import { call, type Output, useAnswer } from '../controls/operations.ts';
import { Page } from '../controls/Page.tsx';
import { navigate } from '../controls/route.ts';
import { useToday } from './today.ts';
import { TwoLines } from './TwoLines.tsx';

type FollowUp = Output<'counter.followUps'>[number];

export function FollowUpsScreen() {
  const { t } = useTranslation(['counter', 'common']);
  const { t: quote } = useTranslation('quote');
  const formats = useFormats();
  const today = useToday();
  const followUps = useAnswer('counter.followUps');
  const { shop } = useAnswer('counter.policy');

  async function finish({ id }: FollowUp) {
    await call('counter.setFollowUpDone', { id, done: true });
    showDone(t('followUps.finished'), () => call('counter.setFollowUpDone', { id, done: false }));
  }

  /** The reminder in the customer's language, ready to paste into a messenger. */
  async function copyMessage(followUp: FollowUp) {
    const { language, quoteId, on } = followUp;
    const [priced] = await Promise.all([call('counter.quote', { id: quoteId }), loadLanguage(language)]);
    const reminder = keyDateLabel(followUp, priced, texts.getFixedT(language, 'quote'));
    await navigator.clipboard.writeText(
      [formatsOf(languageOf(language)).day(on), reminder, shop.name, shop.contact].filter(Boolean).join('\n'),
    );
    showDone(t('followUps.copied'));
  }

  const columns: Column<FollowUp>[] = [
    {
      title: t('followUps.dueOn'),
      width: '104px',
      cell: ({ due }) => <TwoLines first={formats.shortDay(due)} urgent={due <= today} />,
    },
    {
      title: t('followUps.reason'),
      width: '1.5fr',
      cell: ({ reason, subject, on }) => (
        <TwoLines
          first={t(`followUps.reasons.${reason}`)}
          second={`${formats.shortDay(on)} ${readable(subject, quote)}`}
        />
      ),
    },
    {
      title: t('visits.customer'),
      cell: ({ contact, language }) => (
        <div lang={language}>
          <TwoLines
            first={contact?.name ?? t('followUps.noContact')}
            second={[languageOf(language).name, contact?.reach].filter(Boolean).join(' · ')}
          />
        </div>
      ),
    },
    {
      title: t('visits.offer'),
      cell: ({ offer, number }) => <TwoLines first={titleOf(offer, quote)} second={number} />,
    },
    {
      title: t('common:status'),
      width: '180px',
      align: 'end',
      cell: (followUp) => (
        <Group gap="xs" justify="flex-end" wrap="nowrap" p={4}>
          <Tooltip label={t('followUps.copy')}>
            <ActionIcon
              variant="default"
              size={30}
              aria-label={t('followUps.copy')}
              onClick={() => copyMessage(followUp)}
            >
              <MessageSquareText />
            </ActionIcon>
          </Tooltip>
          <Button size="xs" variant="default" leftSection={<Check />} onClick={() => finish(followUp)}>
            {t('common:done')}
          </Button>
        </Group>
      ),
    },
  ];

  return (
    <Page fill title={t('followUps.title')}>
      <DataTable
        label={t('followUps.title')}
        items={followUps}
        columns={columns}
        rowHeight={56}
        keyOf={({ id }) => id}
        onOpen={({ quoteId }) => navigate('quotes', { id: quoteId })}
        empty={<EmptyState icon={BellRing} title={t('followUps.none')} hint={t('followUps.noneHint')} />}
      />
    </Page>
  );
}
