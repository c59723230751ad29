import { Input, SegmentedControl, Stack, useMantineColorScheme } from '@mantine/core';
import { useTranslation } from 'react-i18next';
import { Page } from '../controls/Page.tsx';
import { StaffLanguage } from '../controls/StaffLanguage.tsx';

const SCHEMES = ['auto', 'light', 'dark'] as const;

export function Preferences() {
  const { t } = useTranslation();
  const { colorScheme, setColorScheme } = useMantineColorScheme();
  return (
    <Page title={t('preferences.title')}>
      <Stack maw={420}>
        <StaffLanguage label={t('myLanguage')} description={t('preferences.modelWritten')} />
        <Input.Wrapper label={t('preferences.appearance')}>
          <SegmentedControl
            fullWidth
            aria-label={t('preferences.appearance')}
            value={colorScheme}
            onChange={setColorScheme}
            data={SCHEMES.map((value) => ({ value, label: t(`preferences.${value}`) }))}
          />
        </Input.Wrapper>
      </Stack>
    </Page>
  );
}
