import { Button } from '@mantine/core';
import { useTranslation } from 'react-i18next';
import type { Item } from '#core/reservations/reservation.ts';
import { showDone } from '../controls/notify.tsx';
import { call } from '../controls/operations.ts';

/** Takes an item off the lists. Its reservations and movements stay. */
export function RemoveItem({ item, onDone }: { item: Item; onDone(): void }) {
  const { t } = useTranslation();
  const archive = (archived: boolean) => call('reservations.saveItem', { item: { ...item, archived } });
  async function remove() {
    await archive(true);
    showDone(t('deleted'), () => archive(false));
    onDone();
  }
  return (
    <Button variant="subtle" color="red" onClick={() => void remove()}>
      {t('delete')}
    </Button>
  );
}
