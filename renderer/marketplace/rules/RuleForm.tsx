import { Button, Group, NativeSelect, Stack, Switch, Text, Textarea, TextInput } from '@mantine/core';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { isShipped, type Rule } from '#core/marketplace/rule.ts';
import { useDraft } from '../../controls/autosave.ts';
import { showDone } from '../../controls/notify.tsx';
import { call, useCommand } from '../../controls/operations.ts';
import { FlagReason, ListingLink } from '../Evidence.tsx';
import { LanguageTabs } from '../LanguageTabs.tsx';
import { useWording } from '../wording.ts';

const STEPS = { factor: [2, 3, 5, 10, 20], likeness: [60, 70, 80, 90, 100] };

/** Changes rest in a draft until they are saved, so that a rule can be tried before it flags anything. */
export function RuleForm({ saved }: { saved: Rule & { isStored: boolean } }) {
  const { t, language: own } = useWording();
  const common = useTranslation().t;
  const [changes, setChanges] = useDraft<Partial<Rule>>(`listing-rule:${saved.code}`, {});
  const [language, setLanguage] = useState(own);
  const trial = useCommand('marketplace.tryRule');
  const rule = { ...saved, ...changes };
  const isChanged = Object.keys(changes).length > 0;

  function set(more: Partial<Rule> | null) {
    setChanges(more && { ...changes, ...more });
    // Its figures were those of another rule.
    trial.reset();
  }

  async function save() {
    await call('marketplace.saveRule', rule);
    setChanges(null);
    showDone(common('saveState.saved'));
  }

  async function remove() {
    await call('marketplace.removeRule', { code: saved.code });
    set(null);
    showDone(common('done'), () => call('marketplace.saveRule', saved));
  }

  const list = (field: 'words' | 'except') => ({
    label: t(`rules.${field}`),
    lang: language,
    maxLength: 20_000,
    value: rule[field][language] ?? '',
    onChange: ({ currentTarget }: { currentTarget: { value: string } }) =>
      set({ [field]: { ...rule[field], [language]: currentTarget.value } }),
  });
  const step = (field: keyof typeof STEPS) => (
    <NativeSelect
      label={t(`rules.${field}`)}
      data={[...new Set([...STEPS[field], rule[field]])].map(String)}
      value={rule[field]}
      onChange={(event) => set({ [field]: Number(event.currentTarget.value) })}
    />
  );
  const hasWords = rule.type === 'words' || rule.type === 'contact';

  return (
    <Stack gap="xs">
      <Switch
        label={t('rules.enabled')}
        checked={rule.enabled}
        onChange={(event) => set({ enabled: event.currentTarget.checked })}
      />
      <Group grow align="end">
        {!isShipped(rule.code) && (
          <TextInput
            label={common('name')}
            maxLength={80}
            value={rule.name}
            onChange={(event) => set({ name: event.currentTarget.value })}
          />
        )}
        <NativeSelect
          label={t('rules.weight')}
          data={([1, 2, 3] as const).map((weight) => ({ value: String(weight), label: t(`rules.weights.${weight}`) }))}
          value={rule.weight}
          onChange={(event) => set({ weight: Number(event.currentTarget.value) })}
        />
        {rule.type === 'price' && step('factor')}
        {rule.type === 'duplicate' && step('likeness')}
      </Group>
      {hasWords && (
        <>
          <LanguageTabs value={language} onChange={setLanguage} texts={[rule.words]} />
          <Textarea rows={3} resize="vertical" description={t('rules.wordsHint')} {...list('words')} />
          <Textarea rows={2} resize="vertical" {...list('except')} />
        </>
      )}
      <Group gap="xs" justify="end">
        {saved.isStored && (
          <Button variant="subtle" color="red" mr="auto" onClick={remove}>
            {isShipped(rule.code) ? t('rules.reset') : common('delete')}
          </Button>
        )}
        {isChanged && (
          <Button variant="subtle" color="gray" onClick={() => set(null)}>
            {t('form.discard')}
          </Button>
        )}
        <Button variant="default" loading={trial.isPending} onClick={() => trial.mutate(rule)}>
          {t('rules.try')}
        </Button>
        <Button disabled={!isChanged} onClick={save}>
          {common('save')}
        </Button>
      </Group>
      {isChanged && (
        <Text size="xs" c="dimmed" ta="end">
          {t('rules.draft')}
        </Text>
      )}
      {trial.data && (
        <Text size="sm" fw={600} role="status">
          {t('rules.trial', trial.data)}
        </Text>
      )}
      {trial.data?.hits.map(({ listing, flag }) => (
        <div key={listing.key}>
          <ListingLink listing={listing} />
          <Text size="xs" c="dimmed">
            <FlagReason flag={flag} />
          </Text>
        </div>
      ))}
    </Stack>
  );
}
