import { Checkbox, Stack } from '@mantine/core';
import { useTranslation } from 'react-i18next';
import { type Quote, usualPromises } from '#core/counter/quote.ts';

type Chosen = Quote['promises']['usual'];

export function UsualPromises({
  label,
  value,
  onChange,
}: {
  label: string;
  value: Chosen;
  onChange(chosen: Chosen): void;
}) {
  const { t } = useTranslation('quote');
  return (
    <Checkbox.Group
      label={label}
      value={value}
      onChange={(ticked) => onChange(usualPromises.filter((promise) => ticked.includes(promise)))}
    >
      <Stack gap="xs" mt="xs">
        {usualPromises.map((promise) => (
          <Checkbox key={promise} value={promise} label={t(`promises.${promise}`)} />
        ))}
      </Stack>
    </Checkbox.Group>
  );
}
