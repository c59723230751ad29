import { Group } from '@mantine/core';
import { Check, History, Minus, PenLine } from 'lucide-react';
import { useTranslation } from 'react-i18next';
import type { Coverage } from '#core/guides/coverage.ts';

const LOOKS = {
  missing: { Icon: Minus, color: 'var(--mantine-color-dimmed)' },
  draft: { Icon: PenLine, color: 'var(--mantine-color-anchor)' },
  current: { Icon: Check, color: 'var(--mantine-color-green-text)' },
  outdated: { Icon: History, color: 'var(--mantine-color-orange-text)' },
};

/** How one language of a guide stands. Each state has a shape of its own, so colour is never the only sign. */
export function StateMark({ state, hasDraft }: Omit<Coverage, 'language'>) {
  const { t } = useTranslation('guides');
  const shown = [...new Set([state, ...(hasDraft ? (['draft'] as const) : [])])];
  const label = shown.map((each) => t(`states.${each}`)).join(', ');
  return (
    <Group component="span" gap={2} wrap="nowrap" role="img" aria-label={label} title={label}>
      {shown.map((each) => {
        const { Icon, color } = LOOKS[each];
        return <Icon key={each} color={color} />;
      })}
    </Group>
  );
}
