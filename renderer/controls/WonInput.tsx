import { NumberInput, type NumberInputProps } from '@mantine/core';
import { useLanguage } from './language.ts';

interface Props extends Omit<NumberInputProps, 'value' | 'onChange'> {
  /** Null while it is blank: a blank is unknown, never zero. */
  value: number | null | undefined;
  onChange(amount: number | null): void;
}

/** Whole won. */
export function WonInput({ value, onChange, ...rest }: Props) {
  const { group, decimal, groupSize } = useLanguage();
  return (
    <NumberInput
      hideControls
      allowDecimal={false}
      allowNegative={false}
      max={999_999_999}
      clampBehavior="strict"
      thousandSeparator={group}
      decimalSeparator={decimal}
      thousandsGroupStyle={groupSize === 2 ? 'lakh' : 'thousand'}
      leftSection="₩"
      leftSectionPointerEvents="none"
      styles={{ input: { textAlign: 'end', fontVariantNumeric: 'tabular-nums' } }}
      value={value ?? ''}
      onValueChange={({ floatValue }, { source }) => source !== 'prop' && onChange(floatValue ?? null)}
      {...rest}
    />
  );
}
