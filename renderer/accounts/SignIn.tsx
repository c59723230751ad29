import { Anchor, Chip, Group } from '@mantine/core';
import { useRef, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { Refusal } from '#core/refusal.ts';
import { call, useAnswer } from '../controls/operations.ts';
import { NameOrOwnerField, RecoveryKeyField } from './fields.tsx';
import { lastSignedIn } from './locking.ts';
import { NewPassword, Password, SecretForm, type Typed } from './SecretForm.tsx';

export function SignIn({ onForgot, onDamage }: { onForgot(): void; onDamage(): void }) {
  const { t } = useTranslation('accounts');
  const { names, isShared } = useAnswer('accounts.door');
  const [picked, pick] = useState(lastSignedIn.get);
  const chosen = names.find((name) => name === picked) ?? names[0];
  const asksName = isShared && !chosen;
  const password = useRef<HTMLInputElement>(null);
  return (
    <>
      <SecretForm
        action={t('signIn')}
        onSubmit={(typed) => call('accounts.signIn', { name: chosen ?? typed('name'), password: typed('password') })}
        onFail={(error) => error instanceof Refusal && error.code === 'common.damaged' && onDamage()}
      >
        {asksName && <NameOrOwnerField autoFocus />}
        {chosen && (
          <Group gap="xs" role="radiogroup" aria-label={t('people.title')}>
            <Chip.Group value={chosen} onChange={pick}>
              {names.map((name) => (
                // A pointer goes on to the password; arrows stay to choose further.
                <Chip
                  key={name}
                  value={name}
                  size="md"
                  name="who"
                  wrapperProps={{ onPointerUp: () => setTimeout(() => password.current?.select()) }}
                >
                  {name}
                </Chip>
              ))}
            </Chip.Group>
          </Group>
        )}
        <Password ref={password} autoFocus={!asksName} />
      </SecretForm>
      <Anchor component="button" size="sm" onClick={onForgot}>
        {t('recover.link')}
      </Anchor>
    </>
  );
}

const recover = (typed: Typed) =>
  call('accounts.recover', { recoveryKey: typed('recoveryKey'), name: typed('name'), password: typed('password') });

export function Recover({ onCancel }: { onCancel(): void }) {
  const { t } = useTranslation('accounts');
  const { isShared } = useAnswer('accounts.door');
  return (
    <SecretForm action={t('setPassword')} onSubmit={recover} onCancel={onCancel}>
      <RecoveryKeyField />
      {isShared && <NameOrOwnerField />}
      <NewPassword />
    </SecretForm>
  );
}
