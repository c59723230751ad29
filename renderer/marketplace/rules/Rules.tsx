import { Accordion, Badge, Button, Group, Stack, Text, Title } from '@mantine/core';
import { Plus } from 'lucide-react';
import { Suspense } from 'react';
import { useTranslation } from 'react-i18next';
import { call, useAnswer } from '../../controls/operations.ts';
import { Page } from '../../controls/Page.tsx';
import { navigate, type Params } from '../../controls/route.ts';
import { colourOfWeight } from '../badges.tsx';
import { useWording } from '../wording.ts';
import { RuleForm } from './RuleForm.tsx';

/** The open rule is in the address, so Back from a listing in its trial returns to it. */
const setOpened = (code: string | null) => navigate('listing-rules', { rule: code ?? undefined }, { replace: true });

export function Rules({ params }: { params: Params }) {
  const { t, rule: nameOf } = useWording();
  const common = useTranslation().t;
  const rules = useAnswer('marketplace.rules');
  const suspensions = useAnswer('marketplace.suspensions');
  const opened = params.rule ?? null;

  async function add() {
    const code = `rule-${crypto.randomUUID().slice(0, 8)}`;
    await call('marketplace.saveRule', { code });
    setOpened(code);
  }

  return (
    <Page
      title={t('rules.title')}
      actions={
        <Button leftSection={<Plus />} onClick={add}>
          {common('add')}
        </Button>
      }
    >
      <Stack maw={760} gap="sm">
        <Text size="sm" c="dimmed">
          {t('rules.hint')}
        </Text>
        <Accordion variant="contained" value={opened} onChange={setOpened}>
          {rules.map((rule) => (
            <Accordion.Item key={rule.code} value={rule.code}>
              <Accordion.Control>
                <Group component="span" justify="space-between" pr="sm" fz="sm">
                  {nameOf(rule)}
                  <Badge component="span" color={rule.enabled ? colourOfWeight(rule.weight) : 'gray'}>
                    {rule.enabled ? t(`rules.weights.${rule.weight as 1 | 2 | 3}`) : t('rules.off')}
                  </Badge>
                </Group>
              </Accordion.Control>
              <Accordion.Panel>
                <Suspense>{opened === rule.code && <RuleForm saved={rule} />}</Suspense>
              </Accordion.Panel>
            </Accordion.Item>
          ))}
        </Accordion>
        {suspensions.length > 0 && (
          <Title order={2} size="md" mt="md">
            {t('rules.suspended')}
          </Title>
        )}
        {suspensions.map(({ seller }) => (
          <Group key={seller} justify="space-between">
            <Text size="sm">{seller}</Text>
            <Button size="xs" variant="default" onClick={() => call('marketplace.reinstate', { seller })}>
              {t('reinstate')}
            </Button>
          </Group>
        ))}
      </Stack>
    </Page>
  );
}
