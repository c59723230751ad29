import { Badge, Button, Group, Text } from '@mantine/core';
import { Plus } from 'lucide-react';
import { Suspense, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { reasonOf } from '#core/counter/breakdown.ts';
import { isStale, ruleFreshDays } from '#core/counter/eligibility/assess.ts';
import { type Rule, ruleSchema } from '#core/counter/eligibility/rule.ts';
import { type Column, DataTable } from '../../controls/DataTable.tsx';
import { useFormats } from '../../controls/language.ts';
import { useAnswer } from '../../controls/operations.ts';
import { useToday } from '../today.ts';
import { TwoLines } from '../TwoLines.tsx';
import { VerdictBadge } from '../Verdict.tsx';
import { RuleForm } from './RuleForm.tsx';

export function Rules() {
  const { t, i18n } = useTranslation(['counter', 'common']);
  const { t: words } = useTranslation('quote');
  const formats = useFormats();
  const today = useToday();
  const { rules } = useAnswer('counter.policy');
  const [editing, setEditing] = useState<Rule>();
  const add = () =>
    setEditing({
      id: crypto.randomUUID(),
      ...ruleSchema.parse({ subject: 'postpaid', verdict: 'ask', checkedOn: today }),
    });

  const columns: Column<Rule>[] = [
    {
      title: t('rules.reason'),
      cell: (rule) => (
        <TwoLines
          first={reasonOf(rule, words, i18n.language).value}
          second={[words(`services.${rule.subject}`), ...rule.carriers].join(' · ')}
        />
      ),
    },
    {
      title: t('rules.verdict'),
      width: '190px',
      cell: ({ enabled, verdict }) =>
        enabled ? <VerdictBadge verdict={verdict} /> : <Badge color="gray">{t('rules.off')}</Badge>,
    },
    {
      title: t('rules.checkedOn'),
      width: '110px',
      cell: (rule) => (
        <Text size="sm" c={isStale(rule, today) ? 'orange' : undefined}>
          {rule.checkedOn ? formats.shortDay(rule.checkedOn) : t('rules.never')}
        </Text>
      ),
    },
  ];

  return (
    <>
      <Group px={20} py="sm" wrap="nowrap">
        <Text size="sm" c="dimmed" flex={1}>
          {t('rules.intro', { days: ruleFreshDays })}
        </Text>
        <Button leftSection={<Plus />} onClick={add}>
          {t('common:add')}
        </Button>
      </Group>
      <DataTable
        label={t('settings.rules')}
        items={rules}
        columns={columns}
        rowHeight={52}
        keyOf={({ id }) => id}
        onOpen={(opened) => setEditing(opened)}
      />
      <Suspense>
        {editing && <RuleForm stored={editing} rules={rules} onClose={() => setEditing(undefined)} />}
      </Suspense>
    </>
  );
}
