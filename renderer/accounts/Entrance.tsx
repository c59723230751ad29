import { Button, Center, Stack } from '@mantine/core';
import { useTranslation } from 'react-i18next';
import { useCommand } from '../controls/operations.ts';
import { StaffLanguage } from '../controls/StaffLanguage.tsx';

/** All that is seen while nobody is signed in. */
export function Entrance() {
  const { t } = useTranslation();
  const sample = useCommand('desk.createSample');
  return (
    <Center component="main" h="100%">
      <Stack>
        <StaffLanguage />
        <Button loading={sample.isPending} onClick={() => sample.mutate()}>
          {t('sample')}
        </Button>
      </Stack>
    </Center>
  );
}
