import { Group, Input, SegmentedControl } from '@mantine/core';
import { useTranslation } from 'react-i18next';
import { type Method, METHODS } from '#core/reservations/reservation.ts';
import { WonInput } from '../controls/WonInput.tsx';

export interface Money {
  amount: number | null;
  method: Method;
}

interface Props {
  label: string;
  value: Money;
  /** The amount is what is owed, and only the method can be chosen. */
  fixed?: boolean;
  onChange(money: Money): void;
}

export function TenderFields({ label, value, fixed, onChange }: Props) {
  const { t } = useTranslation('reservations');
  return (
    <Group gap="sm" align="end">
      <WonInput
        flex={1}
        miw={130}
        label={label}
        placeholder="0"
        readOnly={fixed}
        value={value.amount}
        onChange={(amount) => onChange({ ...value, amount })}
      />
      <Input.Wrapper label={t('method')} labelElement="div">
        <SegmentedControl
          display="flex"
          aria-label={t('method')}
          value={value.method}
          data={METHODS.map((method) => ({ value: method, label: t(`methods.${method}`) }))}
          onChange={(method) => onChange({ ...value, method })}
        />
      </Input.Wrapper>
    </Group>
  );
}
