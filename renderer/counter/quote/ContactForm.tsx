import { Button, Group, Modal, Stack, Text, TextInput, Title } from '@mantine/core';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { Consent } from '#core/accounts/consent.ts';
import { ConsentBox } from '../../accounts/ConsentBox.tsx';
import { PersonalDataMenu } from '../../accounts/PersonalDataMenu.tsx';
import { useTextsIn } from '../../controls/language.ts';
import { call, useCommand, useLiveAnswer } from '../../controls/operations.ts';
import { useMessage } from '../message.ts';

interface Props {
  visitId: string;
  language: string;
  /** The form is open. */
  asking: boolean;
  onAsking(asking: boolean): void;
}

/** A quote needs no name. One is kept only with consent, so nothing here is saved until that is given. */
export function ContactForm({ visitId, language, asking, onAsking }: Props) {
  const { t } = useTranslation(['counter', 'common']);
  const { data: contact } = useLiveAnswer('counter.contactOfVisit', { id: visitId });
  const [typed, setTyped] = useState<{ name?: string; reach?: string; consent?: Consent }>({});
  const { name = '', reach = '', consent } = { ...contact, ...typed };
  const close = () => {
    setTyped({});
    onAsking(false);
  };
  const save = useCommand('counter.saveContact', { onSuccess: close });

  const theirs = useTextsIn(language, 'phrasebook');
  const { data: offered } = useLiveAnswer('accounts.consent', { purpose: 'contact', language }, { enabled: asking });
  const question = offered && {
    id: 'consent',
    text: theirs('ask.activation.contact'),
    lang: language,
    note: offered.wording,
    answers: [theirs('answers.yes'), theirs('answers.no')],
    answered: consent ? 0 : undefined,
  };
  useMessage(asking ? question : undefined, async (answer) => {
    if (answer !== 0) return close();
    const given = await call('accounts.consent', { purpose: 'contact', language });
    setTyped((before) => ({ ...before, consent: given }));
  });

  return (
    <>
      <Group justify="space-between">
        <Title order={3}>{t('contact.title')}</Title>
        {contact && <PersonalDataMenu kind="contact" id={contact.id} name={contact.name} onErased={close} />}
      </Group>
      {asking && (
        <Modal opened size="lg" title={t('contact.title')} closeOnClickOutside={false} onClose={close}>
          <Stack gap="sm">
            <TextInput
              data-autofocus
              label={t('contact.name')}
              maxLength={120}
              value={name}
              onChange={({ target }) => setTyped({ ...typed, name: target.value })}
            />
            <TextInput
              label={t('contact.reach')}
              maxLength={120}
              value={reach}
              onChange={({ target }) => setTyped({ ...typed, reach: target.value })}
            />
            <ConsentBox
              purpose="contact"
              language={language}
              value={consent}
              onChange={(given) => setTyped({ ...typed, consent: given })}
            />
            <Group gap="xs" grow>
              <Button variant="default" onClick={close}>
                {t('common:cancel')}
              </Button>
              <Button
                disabled={!consent || !name.trim()}
                loading={save.isPending}
                onClick={() => consent && save.mutate({ visitId, name, reach, consent })}
              >
                {t('common:save')}
              </Button>
            </Group>
          </Stack>
        </Modal>
      )}
      <Text size="sm" c={contact ? undefined : 'dimmed'}>
        {contact ? [contact.name, contact.reach].filter(Boolean).join(' · ') : t('contact.optional')}
      </Text>
      <Button variant="default" onClick={() => onAsking(true)}>
        {t(contact ? 'common:edit' : 'contact.add')}
      </Button>
    </>
  );
}
