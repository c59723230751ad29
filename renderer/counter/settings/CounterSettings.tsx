import { SegmentedControl, Stack, TextInput } from '@mantine/core';
import { useTranslation } from 'react-i18next';
import { useAutosave } from '../../controls/autosave.ts';
import { call, useAnswer } from '../../controls/operations.ts';
import { Page } from '../../controls/Page.tsx';
import { navigate, type Params } from '../../controls/route.ts';
import { CountInput } from '../CountInput.tsx';
import { UsualPromises } from '../UsualPromises.tsx';
import { Phrases } from './Phrases.tsx';
import { Rules } from './Rules.tsx';
import { Terms } from './Terms.tsx';

function Shop() {
  const { t } = useTranslation('counter');
  const [shop, edit] = useAutosave(useAnswer('counter.policy').shop, (edited) => call('counter.saveShop', edited));
  return (
    <Stack maw={520} p={20}>
      <TextInput
        maxLength={80}
        label={t('shop.name')}
        description={t('shop.printed')}
        value={shop.name}
        onChange={({ target }) => edit({ ...shop, name: target.value })}
      />
      <TextInput
        maxLength={200}
        label={t('shop.contact')}
        value={shop.contact}
        onChange={({ target }) => edit({ ...shop, contact: target.value })}
      />
      <CountInput
        max={90}
        label={t('shop.validDays')}
        placeholder="0"
        value={shop.validDays || undefined}
        onChange={(days) => edit({ ...shop, validDays: days ?? 0 })}
      />
      <UsualPromises
        label={t('shop.promises')}
        value={shop.promises}
        onChange={(promises) => edit({ ...shop, promises })}
      />
    </Stack>
  );
}

const TABS = { shop: Shop, rules: Rules, terms: Terms, phrases: Phrases };
const NAMES = Object.keys(TABS) as (keyof typeof TABS)[];

export function CounterSettings({ params }: { params: Params }) {
  const { t } = useTranslation('counter');
  const tab = NAMES.find((name) => name === params.tab) ?? 'shop';
  const Tab = TABS[tab];
  return (
    <Page
      fill
      title={t('settings.title')}
      tools={
        <SegmentedControl
          aria-label={t('settings.title')}
          value={tab}
          data={NAMES.map((value) => ({ value, label: t(`settings.${value}`) }))}
          onChange={(next) => navigate('counter-settings', { tab: next }, { replace: true })}
        />
      }
    >
      <Tab />
    </Page>
  );
}
