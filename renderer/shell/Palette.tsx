import { Combobox, Group, Modal, Text, TextInput, useCombobox } from '@mantine/core';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { type LucideIcon, Search } from 'lucide-react';
import { useEffect, useEffectEvent, useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { Place } from '../controls/navigation.ts';
import { navigate } from '../controls/route.ts';
import { useMay } from '../controls/session.ts';
import { ACTIONS, FINDERS, SCREENS } from './areas.ts';

const FROM_EACH = 5;

type Choice = Place & { label: string; detail?: string; lang?: string; icon: LucideIcon };

function useChoices(query: string): { groups: { title: string; choices: Choice[] }[]; isFetching: boolean } {
  const { t, i18n } = useTranslation();
  const may = useMay();
  const { data: found = [], isFetching } = useQuery({
    queryKey: ['palette', query],
    gcTime: 0,
    placeholderData: keepPreviousData,
    queryFn: () =>
      Promise.all(
        FINDERS.filter(({ permission }) => query && may(permission)).map(async ({ label, icon, find }) => ({
          title: label(),
          choices: (await find(query, i18n.language)).slice(0, FROM_EACH).map((each) => ({ ...each, icon })),
        })),
      ),
  });
  const places = [...ACTIONS, ...SCREENS.map((each) => ({ ...each, screen: each.id }))]
    .map((each) => ({ ...each, label: each.label() }))
    .filter(({ label, permission }) => may(permission) && label.toLowerCase().includes(query.toLowerCase()));
  const groups = [{ title: t('goTo'), choices: places }, ...found].filter(({ choices }) => choices.length > 0);
  return { groups, isFetching };
}

/** Ctrl+K: every screen, action and record that this person may see. */
export function Palette({ onClose }: { onClose(): void }) {
  const { t } = useTranslation();
  const [typed, setTyped] = useState('');
  const { groups, isFetching } = useChoices(typed.trim());
  const choices = groups.flatMap((group) => group.choices);

  const combobox = useCombobox({ opened: true });
  const selectFirst = useEffectEvent(() => combobox.selectFirstOption());
  useEffect(() => void selectFirst(), [typed, isFetching]);

  function choose(place: string) {
    const { screen, params } = choices[Number(place)] as Choice;
    onClose();
    navigate(screen, params);
  }

  return (
    <Modal.Root opened onClose={onClose} size={620} yOffset={80} padding="xs" transitionProps={{ duration: 0 }}>
      <Modal.Overlay backgroundOpacity={0.3} />
      <Modal.Content aria-label={t('menu.find')}>
        <Combobox store={combobox} onOptionSubmit={choose}>
          <Combobox.EventsTarget withExpandedAttribute>
            <TextInput
              data-autofocus
              size="lg"
              variant="unstyled"
              maxLength={200}
              leftSection={<Search />}
              aria-label={t('menu.find')}
              placeholder={t('menu.find')}
              value={typed}
              onChange={(event) => setTyped(event.currentTarget.value)}
              onKeyDown={({ key }) => key === 'Escape' && onClose()}
            />
          </Combobox.EventsTarget>
          <Combobox.Options aria-label={t('menu.find')} p={6} mah="min(440px, 60vh)" style={{ overflowY: 'auto' }}>
            {groups.map(({ title, choices: listed }) => (
              <Combobox.Group key={title} label={title}>
                {listed.map((choice, index) => (
                  <Combobox.Option key={index} value={String(choices.indexOf(choice))} lang={choice.lang}>
                    <Group gap="sm" wrap="nowrap">
                      <choice.icon />
                      <Text size="sm" truncate>
                        {choice.label}
                      </Text>
                      <Text size="xs" truncate flex={1} ta="end" opacity={0.85}>
                        {choice.detail}
                      </Text>
                    </Group>
                  </Combobox.Option>
                ))}
              </Combobox.Group>
            ))}
            {groups.length === 0 && !isFetching && <Combobox.Empty>{t('nothingFound')}</Combobox.Empty>}
          </Combobox.Options>
        </Combobox>
      </Modal.Content>
    </Modal.Root>
  );
}
