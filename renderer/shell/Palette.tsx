import '@mantine/spotlight/styles.css';
import { createSpotlight, Spotlight } from '@mantine/spotlight';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { type LucideIcon, Search } from 'lucide-react';
import { useEffect, useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { Place } from '../controls/navigation.ts';
import { navigate } from '../controls/route.ts';
import { useMay } from '../controls/session.ts';
import { ACTIONS, FINDERS, SCREENS } from './areas.ts';

const FROM_EACH = 5;
const [store, spotlight] = createSpotlight();

type Choice = Place & { label: string; detail?: string; lang?: string; icon: LucideIcon };

/** Ctrl+K: every screen, action and record that this person may see. */
export function Palette({ onClose }: { onClose(): void }) {
  const { t, i18n } = useTranslation();
  const may = useMay();
  const [typed, setTyped] = useState('');
  const query = typed.trim();
  useEffect(() => spotlight.open(), []);

  const { data: found = [], isFetching } = useQuery({
    queryKey: ['palette', query],
    gcTime: 0,
    placeholderData: keepPreviousData,
    queryFn: () =>
      Promise.all(
        FINDERS.filter(({ permission }) => query && may(permission)).map(async ({ label, icon, find }) => ({
          title: label(),
          choices: (await find(query, i18n.language)).slice(0, FROM_EACH).map((each): Choice => ({ ...each, icon })),
        })),
      ),
  });
  const places = [...ACTIONS, ...SCREENS.map((each) => ({ ...each, screen: each.id }))]
    .map((each) => ({ ...each, label: each.label() }))
    .filter(({ label, permission }) => may(permission) && label.toLowerCase().includes(query.toLowerCase()));
  const groups = [{ title: t('goTo'), choices: places as Choice[] }, ...found].filter(
    ({ choices }) => choices.length > 0,
  );

  return (
    <Spotlight.Root
      store={store}
      shortcut={null}
      query={typed}
      onQueryChange={setTyped}
      onSpotlightClose={onClose}
      scrollable
      centered={false}
      overlayProps={{ blur: 0, backgroundOpacity: 0.3 }}
      maxHeight={440}
      transitionProps={{ duration: 0 }}
      attributes={{ content: { 'aria-label': t('menu.find') } }}
    >
      <Spotlight.Search
        placeholder={t('menu.find')}
        aria-label={t('menu.find')}
        maxLength={200}
        leftSection={<Search />}
      />
      <Spotlight.ActionsList>
        {groups.map(({ title, choices }) => (
          <Spotlight.ActionsGroup key={title} label={title}>
            {choices.map(({ label, detail, lang, icon: Icon, screen, params }, index) => (
              <Spotlight.Action
                key={index}
                lang={lang}
                label={label}
                description={detail}
                leftSection={<Icon />}
                onClick={() => navigate(screen, params)}
              />
            ))}
          </Spotlight.ActionsGroup>
        ))}
        {groups.length === 0 && !isFetching && <Spotlight.Empty>{t('nothingFound')}</Spotlight.Empty>}
      </Spotlight.ActionsList>
    </Spotlight.Root>
  );
}
