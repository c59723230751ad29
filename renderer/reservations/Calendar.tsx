import { ActionIcon, Button, Group, Text, UnstyledButton } from '@mantine/core';
import { ChevronLeft, ChevronRight, Plus } from 'lucide-react';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { addDays, type Day, dayInSeoul, weekdayOf } from '#core/calendar.ts';
import { daysFrom } from '#core/reservations/capacity.ts';
import type { ReservationType } from '#core/reservations/reservation.ts';
import type { ReservationView } from '#core/reservations/views.ts';
import { standingOf } from '#core/reservations/wording.ts';
import { DayInput } from '../controls/DayInput.tsx';
import { useFormats, useLanguage } from '../controls/language.ts';
import { useAnswer, useLiveAnswer } from '../controls/operations.ts';
import type { ListedItem } from './OrderLines.tsx';
import { colourOf } from './StandingBadge.tsx';
import classes from './reservations.module.css';

interface Props {
  onOpen(id: string): void;
  onNew(type: ReservationType, day: Day, sku?: string): void;
}

/** Seven days: who comes, what goes out and comes back, and what is left to rent. */
export function Calendar({ onOpen, onNew }: Props) {
  const { t } = useTranslation(['reservations', 'common']);
  const { day: longDay, shortDay } = useFormats();
  const { weekdays } = useLanguage();
  const [today] = useState(() => dayInSeoul(Date.now()));
  const [from, setFrom] = useState(today);
  const to = addDays(from, 6);
  const days = daysFrom(from, to);
  const booked = useLiveAnswer('reservations.calendar', { from, to }).data ?? [];
  const rentals = useAnswer('reservations.items').filter(({ type }) => type === 'rental');

  const entry = (view: ReservationView, lead: string) => (
    <UnstyledButton
      key={view.id + lead}
      className={classes.entry}
      bg={`var(--mantine-color-${colourOf(view)}-light)`}
      onClick={() => onOpen(view.id)}
    >
      <b>{lead}</b> {view.lines.map(({ name }) => name).join(', ')}
      <small>{`${view.code} · ${t(`standings.${standingOf(view)}`)}`}</small>
    </UnstyledButton>
  );
  const on = (type: ReservationType, day: Day, end: 'from' | 'to') =>
    booked.filter((view) => view.type === type && view.lines.some((line) => line[end] === day));
  const timeOf = ({ lines }: ReservationView) => lines[0]?.time ?? '';

  return (
    <>
      <Group px={20} py="sm" gap="xs">
        <ActionIcon
          size={36}
          variant="default"
          aria-label={t('common:previous')}
          onClick={() => setFrom(addDays(from, -7))}
        >
          <ChevronLeft />
        </ActionIcon>
        <DayInput w={130} aria-label={t('common:date')} value={from} onChange={(day) => day && setFrom(day)} />
        <ActionIcon size={36} variant="default" aria-label={t('common:next')} onClick={() => setFrom(addDays(from, 7))}>
          <ChevronRight />
        </ActionIcon>
        <Button variant="default" onClick={() => setFrom(today)}>
          {t('common:today')}
        </Button>
      </Group>
      <div className={classes.calendar}>
        <table aria-label={t('tabs.calendar')}>
          <thead>
            <tr>
              <td />
              {days.map((day) => (
                <th
                  key={day}
                  scope="col"
                  aria-current={day === today ? 'date' : undefined}
                >{`${weekdays[weekdayOf(day)]} · ${shortDay(day)}`}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            <tr className={classes.tall}>
              <th scope="row">{t('types.appointment')}</th>
              {days.map((day) => (
                <td key={day}>
                  {on('appointment', day, 'from')
                    .sort((a, b) => timeOf(a).localeCompare(timeOf(b)))
                    .map((view) => entry(view, timeOf(view)))}
                  {day >= today && (
                    <ActionIcon
                      w="100%"
                      variant="subtle"
                      color="gray"
                      aria-label={`${t('new')}: ${longDay(day)}`}
                      onClick={() => onNew('appointment', day)}
                    >
                      <Plus />
                    </ActionIcon>
                  )}
                </td>
              ))}
            </tr>
            {rentals.length > 0 && (
              <tr>
                <th scope="row">{t('types.rental')}</th>
                {days.map((day) => (
                  <td key={day}>
                    {on('rental', day, 'from').map((view) => entry(view, t('goesOut')))}
                    {on('rental', day, 'to').map((view) => entry(view, t('comesBack')))}
                  </td>
                ))}
              </tr>
            )}
            {rentals.map((item) => (
              <Availability
                key={item.sku}
                item={item}
                span={{ from, to }}
                today={today}
                onPick={(day) => onNew('rental', day, item.sku)}
              />
            ))}
          </tbody>
        </table>
      </div>
    </>
  );
}

function Availability({
  item,
  span,
  today,
  onPick,
}: {
  item: ListedItem;
  span: { from: Day; to: Day };
  today: Day;
  onPick(day: Day): void;
}) {
  const { t } = useTranslation('reservations');
  const { won } = useFormats();
  const days = useLiveAnswer('reservations.availability', { sku: item.sku, span }).data;
  return (
    <tr>
      <th scope="row">{item.name}</th>
      {days?.map(({ day, free, price }) => (
        <td key={day}>
          {day >= today && (
            <UnstyledButton className={classes.entry} onClick={() => onPick(day)}>
              <Text span inherit fw={700} c={free > 0 ? undefined : 'red'}>
                {t('freeCount', { free: Math.max(0, free) })}
              </Text>
              <small>{won(price)}</small>
            </UnstyledButton>
          )}
        </td>
      ))}
    </tr>
  );
}
