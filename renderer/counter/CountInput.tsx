import { NumberInput, type NumberInputProps } from '@mantine/core';

interface Props extends Omit<NumberInputProps, 'value' | 'onChange'> {
  max: number;
  value: number | undefined;
  onChange(count: number | undefined): void;
}

/** Months, days or a percentage. It never gives a value above `max`, so a half-typed form can always be saved. */
export function CountInput({ value, onChange, ...rest }: Props) {
  return (
    <NumberInput
      hideControls
      allowDecimal={false}
      allowNegative={false}
      clampBehavior="strict"
      value={value ?? ''}
      onValueChange={({ floatValue }, { source }) => source !== 'prop' && onChange(floatValue)}
      {...rest}
    />
  );
}
