import { Badge } from '@mantine/core';
import { useTranslation } from 'react-i18next';
import type { Status } from '#core/marketplace/listing.ts';

export const STATUS_COLOURS: Record<Status, string> = {
  pending: 'blue',
  approved: 'green',
  changes: 'yellow',
  rejected: 'red',
  sold: 'teal',
  expired: 'gray',
  removed: 'gray',
};

export const colourOfWeight = (weight: number) => (weight >= 3 ? 'red' : weight === 2 ? 'orange' : 'yellow');

export function StatusBadge({ status, count }: { status: Status; count?: number }) {
  const { t } = useTranslation('marketplace');
  return (
    <Badge color={STATUS_COLOURS[status]} flex="none">
      {t(`statuses.${status}`)} {count}
    </Badge>
  );
}
