import { Badge } from '@mantine/core';
import { useTranslation } from 'react-i18next';
import type { ReservationView } from '#core/reservations/views.ts';
import { type Standing, standingOf } from '#core/reservations/wording.ts';

const COLOURS: Partial<Record<Standing, string>> = {
  requested: 'yellow',
  awaiting: 'orange',
  paid: 'blue',
  booked: 'blue',
  out: 'teal',
  refused: 'red',
  overdue: 'red',
};

export const colourOf = (reservation: ReservationView) => COLOURS[standingOf(reservation)] ?? 'gray';

export function StandingBadge({ of }: { of: ReservationView }) {
  const { t } = useTranslation('reservations');
  return <Badge color={colourOf(of)}>{t(`standings.${standingOf(of)}`)}</Badge>;
}
