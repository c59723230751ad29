import { Button, Group, Stack, Text, Title } from '@mantine/core';
import { useTranslation } from 'react-i18next';
import { useLanguages } from '../controls/language.ts';
import { Logo } from '../controls/Logo.tsx';
import { reply } from './views.ts';

/** What the window shows when there is nothing to show: the customer picks their own language. */
export function Welcome() {
  const { t, i18n } = useTranslation();
  return (
    <Stack flex={1} align="center" justify="center" ta="center" p="xl">
      <Logo size={72} />
      <Title order={1} fz={56}>
        {t('customer.welcome')}
      </Title>
      <Text fz={26} c="dimmed">
        {t('customer.chooseLanguage')}
      </Text>
      <Group justify="center" maw={1040} mt="xl">
        {useLanguages().map(({ code, name }) => (
          <Button
            key={code}
            lang={code}
            w={240}
            h={88}
            fz={28}
            radius="lg"
            variant={code === i18n.language ? 'filled' : 'default'}
            aria-pressed={code === i18n.language}
            onClick={() => reply({ type: 'language', language: code })}
          >
            {name}
          </Button>
        ))}
      </Group>
    </Stack>
  );
}
