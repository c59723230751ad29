import { Select, type SelectProps } from '@mantine/core';
import { useLanguages } from './language.ts';

interface Props extends Omit<SelectProps, 'value' | 'onChange' | 'data'> {
  value: string;
  onChange(code: string): void;
}

/** The installed languages, each under its own name. */
export function LanguageSelect({ onChange, ...rest }: Props) {
  const data = useLanguages().map(({ code, name }) => ({ value: code, label: name }));
  return (
    <Select
      data={data}
      maxDropdownHeight={320}
      renderOption={({ option }) => <span lang={option.value}>{option.label}</span>}
      onChange={(code) => code && onChange(code)}
      {...rest}
    />
  );
}
