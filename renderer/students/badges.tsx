import { Badge } from '@mantine/core';
import { useTranslation } from 'react-i18next';
import type { Status } from '#core/students/application.ts';
import type { Reminder } from '#core/students/reminders.ts';

const URGENT_DAYS = 30;
const STATUS_COLORS = { none: 'gray', draft: 'gray', review: 'yellow', ready: 'blue', submitted: 'green' };

export function StatusBadge({ status }: { status: Status | 'none' }) {
  const { t } = useTranslation('students');
  return (
    <Badge color={STATUS_COLORS[status]} variant={status === 'none' ? 'transparent' : 'light'}>
      {t(`status.${status}`)}
    </Badge>
  );
}

export function ReminderBadge({ reminder: { subject, daysLeft, day } }: { reminder: Reminder }) {
  const { t } = useTranslation('students');
  const what = t(`reminder.${subject}`);
  return (
    <Badge color={daysLeft <= URGENT_DAYS ? 'red' : 'orange'} title={day}>
      {daysLeft < 0 ? t('reminder.expired', { what }) : t('reminder.left', { what, count: daysLeft })}
    </Badge>
  );
}
