import { Alert } from '@mantine/core';
import { Clock } from 'lucide-react';
import { useTranslation } from 'react-i18next';
import type { Day } from '#core/calendar.ts';
import { reasonOf } from '#core/counter/breakdown.ts';
import { closedNow } from '#core/counter/eligibility/assess.ts';
import type { Rule } from '#core/counter/eligibility/rule.ts';
import { useHour, useToday } from '../today.ts';

/** Warns when carriers start no lines on that day, or no more today. */
export function ClosedNotice({ rules, activation }: { rules: Rule[]; activation: Day }) {
  const { t, i18n } = useTranslation('counter');
  const { t: words } = useTranslation('quote');
  const [today, hour] = [useToday(), useHour()];
  const closed = closedNow(rules, activation, activation === today ? hour : 0);
  if (closed.length === 0) return null;
  return (
    <Alert color="orange" icon={<Clock />} py="xs">
      {closed.map((rule) => reasonOf(rule, words, i18n.language).value).join(' ')} {t('eligibility.startLater')}
    </Alert>
  );
}
