import { Badge, type BadgeProps } from '@mantine/core';
import { CircleCheck, CircleHelp, CircleX } from 'lucide-react';
import { useTranslation } from 'react-i18next';
import type { Verdict } from '#core/counter/eligibility/rule.ts';

const LOOKS = {
  likely: { color: 'teal', leftSection: <CircleCheck /> },
  ask: { color: 'orange', leftSection: <CircleHelp /> },
  no: { color: 'red', leftSection: <CircleX /> },
};

export function VerdictBadge({ verdict, ...rest }: { verdict: Verdict } & BadgeProps) {
  const { t } = useTranslation('quote');
  return (
    <Badge {...LOOKS[verdict]} {...rest}>
      {t(`verdicts.${verdict}`)}
    </Badge>
  );
}
