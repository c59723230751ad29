import { Stack, Text, Title } from '@mantine/core';
import { useTranslation } from 'react-i18next';
import { useCustomerReply } from '../../controls/customer.ts';
import { useLanguages } from '../../controls/language.ts';
import { NumberedAnswers, StepFrame } from './StepFrame.tsx';
import type { Talk } from './talk.ts';

/** With nothing else to show, the customer's window offers the same choice. */
export function LanguageStep({ visit, edit, language }: Talk) {
  const { t } = useTranslation('counter');
  const languages = useLanguages();
  const choose = (code = language) => edit({ language: code, step: 'situation' });
  useCustomerReply((reply) => reply.type === 'language' && choose(reply.language));
  return (
    <StepFrame hint={t('hints.language')} onNext={() => choose()}>
      <Stack m="auto" w="100%" maw={820} pb={60}>
        <div>
          <Title order={2} fz={24}>
            {t('language.title')}
          </Title>
          <Text c="dimmed">{t('language.hint')}</Text>
        </div>
        <NumberedAnswers
          answers={languages.map(({ code, name }) => ({ label: name, lang: code, chosen: code === visit.language }))}
          onAnswer={(index) => choose(languages[index]?.code)}
        />
      </Stack>
    </StepFrame>
  );
}
