import { Checkbox, Stack, Text } from '@mantine/core';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { Consent, ConsentPurpose } from '#core/accounts/consent.ts';
import { languageOf } from '../controls/language.ts';
import { LanguageSelect } from '../controls/LanguageSelect.tsx';
import { call, useLiveAnswer } from '../controls/operations.ts';
import classes from './accounts.module.css';

interface Props {
  purpose: ConsentPurpose;
  /** The language of the person who is asked; staff can change it. */
  language: string;
  value: Consent | null | undefined;
  onChange(consent: Consent | undefined): void;
}

/** Shows the wording in the person's language, and gives their consent as it is to be stored. */
export function ConsentBox({ purpose, value, onChange, ...given }: Props) {
  const { t } = useTranslation(['accounts', 'common']);
  const [chosen, choose] = useState<string>();
  const language = languageOf(chosen ?? given.language).code;
  const offered = useLiveAnswer('accounts.consent', { purpose, language }, { enabled: !value }).data;
  const shown = value ?? offered;
  // Asked for anew, so that it bears the moment of agreeing.
  const agree = async () => onChange(await call('accounts.consent', { purpose, language }));
  return (
    <Stack gap="xs" className={classes.consent}>
      {!value && (
        <LanguageSelect w={170} size="xs" aria-label={t('common:language')} value={language} onChange={choose} />
      )}
      <Text size="sm" lang={shown?.language}>
        {shown?.wording}
      </Text>
      <Checkbox
        label={value ? t('consent.given', { at: value.at }) : t('consent.agrees')}
        checked={Boolean(value)}
        onChange={() => (value ? onChange(undefined) : void agree())}
      />
    </Stack>
  );
}
