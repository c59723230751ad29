import { NumberInput, type NumberInputProps } from '@mantine/core';

interface Props extends Omit<NumberInputProps, 'value' | 'onChange'> {
  value: number | null;
  onChange(count: number): void;
}

/** A whole number that must be given. */
export function CountInput({ value, onChange, ...rest }: Props) {
  return (
    <NumberInput
      required
      withAsterisk={false}
      hideControls
      allowDecimal={false}
      allowNegative={false}
      max={1_000_000}
      defaultValue={value ?? ''}
      onChange={(typed) => typed !== '' && onChange(Number(typed))}
      {...rest}
    />
  );
}
