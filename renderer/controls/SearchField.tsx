import { TextInput, type TextInputProps } from '@mantine/core';
import { useHotkeys } from '@mantine/hooks';
import { Search } from 'lucide-react';
import { useRef } from 'react';
import { useTranslation } from 'react-i18next';

interface Props extends Omit<TextInputProps, 'value' | 'onChange'> {
  value: string;
  onChange(query: string): void;
}

/** Ctrl+F comes here. */
export function SearchField({ onChange, placeholder, ...rest }: Props) {
  const { t } = useTranslation();
  const field = useRef<HTMLInputElement>(null);
  useHotkeys([['mod+F', () => field.current?.select(), { usePhysicalKeys: true }]], []);
  return (
    <TextInput
      ref={field}
      type="search"
      w={260}
      maxLength={200}
      leftSection={<Search />}
      aria-label={placeholder ?? t('search')}
      placeholder={placeholder ?? t('search')}
      onChange={(event) => onChange(event.currentTarget.value)}
      {...rest}
    />
  );
}
