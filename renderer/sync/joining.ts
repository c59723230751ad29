import { useTranslation } from 'react-i18next';
import { showDone } from '../controls/notify.tsx';
import { useCommand } from '../controls/operations.ts';
import { navigate } from '../controls/route.ts';

/** Joins a server and goes to the Sync page. A failure is for the caller to show, beside the code. */
export function useJoin() {
  const { t } = useTranslation('sync');
  return useCommand('sync.join', {
    onSuccess({ name }) {
      showDone(t('joinedAs', { name }));
      navigate('sync');
    },
    onError() {},
  });
}
