import { Button, type ButtonProps } from '@mantine/core';
import { PackageCheck } from 'lucide-react';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { OfferTerms } from '#core/catalog/offer.ts';
import { useLiveAnswer } from '../controls/operations.ts';
import { OrderDialog } from './OrderDialog.tsx';
import { ReservationDrawer } from './ReservationDrawer.tsx';
import { StandingBadge } from './StandingBadge.tsx';

interface Props extends ButtonProps {
  quote: { id: string; language: string; offer: Pick<OfferTerms, 'carrier' | 'model' | 'storage'> };
}

const nameOf = ({ carrier, model, storage }: Props['quote']['offer']) =>
  `${carrier}|${model}|${storage}`.toLowerCase().replaceAll(' ', '');

/** Holds the quoted phone, and from then on opens that hold. */
export function ReserveFromQuote({ quote, ...button }: Props) {
  const { t } = useTranslation('reservations');
  const [ordering, setOrdering] = useState(false);
  const [opened, setOpened] = useState<string>();
  const made = useLiveAnswer('reservations.ofQuote', { id: quote.id }).data ?? [];
  const items = useLiveAnswer('reservations.items', undefined).data ?? [];
  const standing = made.findLast(({ open, state, account }) => open || state === 'fulfilled' || account.toRefund > 0);
  const [likeliest] = items
    .filter((item) => item.type === 'stock' && nameOf(item) === nameOf(quote.offer))
    .sort((a, b) => b.free - a.free);

  return (
    <>
      <Button
        variant="default"
        leftSection={<PackageCheck />}
        rightSection={standing && <StandingBadge of={standing} />}
        onClick={() => (standing ? setOpened(standing.id) : setOrdering(true))}
        {...button}
      >
        {standing?.code ?? t('reserve')}
      </Button>
      {ordering && (
        <OrderDialog
          start={{ type: 'stock', quote: quote.id, language: quote.language, sku: likeliest?.sku }}
          onClose={() => setOrdering(false)}
          onMade={(id) => {
            setOrdering(false);
            setOpened(id);
          }}
        />
      )}
      {opened && <ReservationDrawer id={opened} onClose={() => setOpened(undefined)} />}
    </>
  );
}
