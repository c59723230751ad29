import { Box, Button } from '@mantine/core';
import { FlaskConical } from 'lucide-react';
import { useReducer } from 'react';
import { useTranslation } from 'react-i18next';
import { EmptyState } from '../controls/EmptyState.tsx';
import { showDone } from '../controls/notify.tsx';
import { call } from '../controls/operations.ts';
import { Page } from '../controls/Page.tsx';
import { navigate } from '../controls/route.ts';
import { useSession } from '../controls/session.ts';
import { NewPassword, Password, SecretForm, type Typed } from './SecretForm.tsx';

export function MyPassword() {
  const { t } = useTranslation('accounts');
  const [round, clear] = useReducer((last: number) => last + 1, 0);
  async function change(typed: Typed) {
    await call('accounts.changePassword', { current: typed('current'), password: typed('password') });
    clear();
    showDone(t('passwordSet'));
  }
  return (
    <Page title={t('myPassword')}>
      {useSession().isSample ? (
        <EmptyState icon={FlaskConical} title={t('sample.badge')} hint={t('errors.ownerFirst')}>
          <Button onClick={() => navigate('people')}>{t('sample.claim')}</Button>
        </EmptyState>
      ) : (
        <Box maw={400}>
          <SecretForm key={round} action={t('setPassword')} onSubmit={change}>
            <Password name="current" label={t('currentPassword')} />
            <NewPassword />
          </SecretForm>
        </Box>
      )}
    </Page>
  );
}
