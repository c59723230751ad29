import { Button } from '@mantine/core';
import { Plus } from 'lucide-react';
import { useTranslation } from 'react-i18next';
import { TYPES } from '#core/reservations/reservation.ts';
import { Choice } from '../controls/Choice.tsx';
import { Page } from '../controls/Page.tsx';
import { navigate, type Params } from '../controls/route.ts';
import { Calendar } from './Calendar.tsx';
import { OrderDialog } from './OrderDialog.tsx';
import { ReservationDrawer } from './ReservationDrawer.tsx';
import { ReservationList } from './ReservationList.tsx';
import { Stock } from './Stock.tsx';

const TABS = ['list', 'calendar', 'stock'] as const;

export function Reservations({ params }: { params: Params }) {
  const { t } = useTranslation('reservations');
  const tab = TABS.find((each) => each === params.tab) ?? 'list';
  const type = TYPES.find((each) => each === params.new);
  const go = (next: Params = {}) => navigate('reservations', { tab, ...next }, { replace: true });
  const open = (id: string) => go({ id });

  return (
    <Page
      fill
      title={t('title')}
      tools={
        <Choice
          label={t('title')}
          among={TABS}
          value={tab}
          nameOf={(value) => t(`tabs.${value}`)}
          onChange={(next) => go({ tab: next })}
        />
      }
      actions={
        <Button leftSection={<Plus />} onClick={() => go({ new: tab === 'calendar' ? 'appointment' : 'stock' })}>
          {t('new')}
        </Button>
      }
    >
      {tab === 'list' && <ReservationList onOpen={open} />}
      {tab === 'calendar' && <Calendar onOpen={open} onNew={(kind, day, sku) => go({ new: kind, day, sku })} />}
      {tab === 'stock' && <Stock />}
      {type && <OrderDialog start={{ type, day: params.day, sku: params.sku }} onMade={open} onClose={() => go()} />}
      {params.id && <ReservationDrawer key={params.id} id={params.id} onClose={() => go()} />}
    </Page>
  );
}
