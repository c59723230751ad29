import { Button, Group, Input, NativeSelect, SimpleGrid, Switch, TagsInput, TextInput, Title } from '@mantine/core';
import { useTranslation } from 'react-i18next';
import { reasonOf } from '#core/counter/breakdown.ts';
import { fallbacks, papers, type Rule, services, verdicts } from '#core/counter/eligibility/rule.ts';
import { startingRules } from '#core/counter/eligibility/starting-rules.ts';
import { DayInput } from '../../controls/DayInput.tsx';
import { call, useLiveAnswer } from '../../controls/operations.ts';
import { useToday } from '../today.ts';
import { Editor, InEveryLanguage, useEdited } from './Editor.tsx';
import { RuleConditions, Several } from './RuleConditions.tsx';

export function RuleForm({ stored, rules, onClose }: { stored: Rule; rules: Rule[]; onClose(): void }) {
  const { t, i18n } = useTranslation(['counter', 'common']);
  const { t: words } = useTranslation('quote');
  const today = useToday();
  const { data: carriers = [] } = useLiveAnswer('counter.carriers', undefined);
  const isNew = !rules.some(({ id }) => id === stored.id);
  const {
    value: rule,
    setValue: setRule,
    close,
    changed,
  } = useEdited(isNew ? 'rule' : `rule.${stored.id}`, stored, onClose);
  const set = (change: Partial<Rule>) => setRule({ ...rule, ...change });
  const shipped = startingRules.some(({ id }) => id === rule.id);
  const sources: Record<string, string> = t('rules.sources', { returnObjects: true });
  const none = { value: '', label: words('none') };
  const removal = {
    label: t(shipped ? 'settings.reset' : 'common:delete'),
    remove: () => call('counter.removeRule', stored),
    restore: () => call('counter.saveRule', stored),
  };

  return (
    <Editor
      title={t('settings.rules')}
      changed={changed}
      removal={isNew ? undefined : removal}
      onSave={() => call('counter.saveRule', rule)}
      onClose={close}
    >
      <Switch
        label={t('rules.enabled')}
        checked={rule.enabled}
        onChange={({ target }) => set({ enabled: target.checked })}
      />
      <TextInput
        maxLength={300}
        label={t('rules.source')}
        placeholder={shipped ? (sources[rule.id] ?? sources.press) : undefined}
        value={rule.source}
        onChange={({ target }) => set({ source: target.value })}
      />
      <Group align="flex-end" gap="xs">
        <DayInput
          flex={1}
          label={t('rules.checkedOn')}
          maxDate={today}
          value={rule.checkedOn}
          onChange={(checkedOn) => set({ checkedOn })}
        />
        <Button variant="default" onClick={() => set({ checkedOn: today })}>
          {t('rules.checkedToday')}
        </Button>
      </Group>
      <SimpleGrid cols={2}>
        <DayInput label={t('rules.from')} value={rule.from} onChange={(from) => set({ from })} />
        <DayInput label={t('rules.until')} value={rule.until} onChange={(until) => set({ until })} />
      </SimpleGrid>

      <Title order={3} mt="sm">
        {t('rules.appliesWhen')}
      </Title>
      <NativeSelect
        label={t('rules.subject')}
        value={rule.subject}
        data={[...services, 'activation' as const].map((value) => ({ value, label: words(`services.${value}`) }))}
        onChange={({ target }) => set({ subject: target.value as Rule['subject'], when: {} })}
      />
      {rule.subject !== 'activation' && (
        <TagsInput
          label={t('rules.carriers')}
          placeholder={rule.carriers.length > 0 ? undefined : t('eligibility.everyCarrier')}
          data={carriers}
          value={rule.carriers}
          onChange={(chosen) => set({ carriers: chosen })}
        />
      )}
      <RuleConditions rule={rule} onChange={(when) => set({ when })} />

      <Title order={3} mt="sm">
        {t('rules.then')}
      </Title>
      <NativeSelect
        label={t('rules.verdict')}
        value={rule.verdict}
        data={verdicts.map((value) => ({ value, label: words(`verdicts.${value}`) }))}
        onChange={({ target }) => set({ verdict: target.value as Rule['verdict'] })}
      />
      <Several
        label={words('bring')}
        options={papers}
        value={rule.bring}
        labelOf={(paper) => words(`papers.${paper}`)}
        onChange={(bring) => set({ bring })}
      />
      <NativeSelect
        label={t('rules.fallback')}
        value={rule.fallback ?? ''}
        data={[none, ...fallbacks.map((value) => ({ value, label: words(`fallbacks.${value}`) }))]}
        onChange={({ target }) => set({ fallback: fallbacks.find((each) => each === target.value) ?? null })}
      />
      <NativeSelect
        label={t('rules.overrides')}
        value={rule.overrides ?? ''}
        data={[
          none,
          ...rules
            .filter(({ id }) => id !== rule.id)
            .map((other) => ({ value: other.id, label: reasonOf(other, words, i18n.language).value })),
        ]}
        onChange={({ target }) => set({ overrides: target.value || null })}
      />

      <Input.Wrapper
        label={<Title order={3}>{t('rules.reason')}</Title>}
        labelElement="div"
        mt="sm"
        description={
          shipped &&
          t('rules.shippedReason', { reason: reasonOf({ id: rule.id, reason: {} }, words, i18n.language).value })
        }
      />
      <InEveryLanguage
        value={rule.reason}
        before={stored.reason}
        maxLength={500}
        onChange={(reason) => set({ reason })}
      />
    </Editor>
  );
}
