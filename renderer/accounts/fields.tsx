import { TextInput, type TextInputProps } from '@mantine/core';
import { useTranslation } from 'react-i18next';

export function NameField(props: TextInputProps) {
  const { t } = useTranslation();
  return <TextInput name="name" label={t('name')} maxLength={80} spellCheck={false} withAsterisk={false} {...props} />;
}

/** For where the desk cannot yet read its people's names, and so cannot offer them. */
export function NameOrOwnerField(props: TextInputProps) {
  return <NameField description={useTranslation('accounts').t('ownerNeedsNoName')} {...props} />;
}

export function RecoveryKeyField() {
  const { t } = useTranslation('accounts');
  return (
    <TextInput name="recoveryKey" label={t('key.title')} required withAsterisk={false} spellCheck={false} autoFocus />
  );
}
