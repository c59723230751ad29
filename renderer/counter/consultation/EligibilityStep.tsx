import { Button, Group, List, Paper, SimpleGrid, Stack, Text, Title } from '@mantine/core';
import { History, ListChecks } from 'lucide-react';
import { useMemo } from 'react';
import { useTranslation } from 'react-i18next';
import { reasonOf } from '#core/counter/breakdown.ts';
import { type Finding, isStale, survey } from '#core/counter/eligibility/assess.ts';
import { usualMonths } from '#core/counter/proposal.ts';
import { useCustomerView } from '../../controls/customer.ts';
import { useTextsIn } from '../../controls/language.ts';
import { useCommand } from '../../controls/operations.ts';
import { PdfModal } from '../../pdf/PdfModal.tsx';
import { useToday } from '../today.ts';
import { VerdictBadge } from '../Verdict.tsx';
import { ClosedNotice } from './ClosedNotice.tsx';
import { StepFrame } from './StepFrame.tsx';
import type { Talk } from './talk.ts';

function FindingCard({ services, carriers, verdict, reasons, fallbacks, bring }: Finding) {
  const { t, i18n } = useTranslation('counter');
  const { t: words } = useTranslation('quote');
  const today = useToday();
  const stale = reasons.find((rule) => isStale(rule, today));
  return (
    <Paper component="section" withBorder radius="lg" p="md">
      <Stack gap="xs" h="100%">
        <VerdictBadge verdict={verdict} size="lg" />
        <div>
          <Title order={2}>{services.map((service) => words(`services.${service}`)).join(' · ')}</Title>
          <Text size="sm" c="dimmed">
            {carriers.join(', ') || t('eligibility.everyCarrier')}
          </Text>
        </div>
        <Text size="sm">
          {reasons.map((rule) => reasonOf(rule, words, i18n.language).value).join(' ') || t('eligibility.unknown')}
        </Text>
        {fallbacks.map((fallback) => (
          <Text key={fallback} size="sm" c="blue">
            {words(`fallbacks.${fallback}`)}
          </Text>
        ))}
        {bring.length > 0 && (
          <div>
            <Title order={3} fz="sm">
              {words('bring')}
            </Title>
            <List size="sm">
              {bring.map((paper) => (
                <List.Item key={paper}>{words(`papers.${paper}`)}</List.Item>
              ))}
            </List>
          </div>
        )}
        {stale && (
          <Group gap={6} mt="auto" fz="xs" c="orange" wrap="nowrap">
            <History />
            {stale.checkedOn
              ? t('eligibility.checkedLongAgo', { date: stale.checkedOn })
              : t('eligibility.neverChecked')}
          </Group>
        )}
      </Stack>
    </Paper>
  );
}

export function EligibilityStep({
  goTo,
  language,
  setting,
  policy: { rules },
  yielding,
  carriers,
}: Talk & { carriers: string[] }) {
  const { t: words } = useTranslation('quote');
  const theirs = useTextsIn(language, 'quote');
  const { situation, activation } = setting;
  const sheet = useCommand('counter.bringSheet');
  const findings = useMemo(
    () => survey(rules, situation, carriers, usualMonths, activation),
    [rules, situation, carriers, activation],
  );

  const view = useMemo(() => {
    const worded = findings.map((finding) => ({
      ...finding,
      reasons: finding.reasons.map((rule) => reasonOf(rule, theirs, language).value),
    }));
    return { type: 'eligibility' as const, findings: worded };
  }, [findings, theirs, language]);
  useCustomerView(yielding ? null : view);

  return (
    <StepFrame
      hint={words('onlyCarrierApproves')}
      onNext={() => goTo('offers')}
      actions={
        <Button
          variant="default"
          leftSection={<ListChecks />}
          loading={sheet.isPending}
          onClick={() => sheet.mutate({ situation, carriers, language })}
        >
          {words('bring')}
        </Button>
      }
    >
      <ClosedNotice rules={rules} activation={activation} />
      <SimpleGrid minColWidth={250} autoFlow="auto-fit">
        {findings.map((finding, index) => (
          <FindingCard key={index} {...finding} />
        ))}
      </SimpleGrid>
      <PdfModal file={sheet.data} onClose={sheet.reset} />
    </StepFrame>
  );
}
