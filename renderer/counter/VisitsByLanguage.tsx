import { Group, NativeSelect, Text, Title } from '@mantine/core';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { addDays } from '#core/calendar.ts';
import { languageOf } from '../controls/language.ts';
import { useLiveAnswer } from '../controls/operations.ts';
import { useToday } from './today.ts';
import classes from './counter.module.css';

const PERIODS = [1, 7, 30, 90, 365];

export function VisitsByLanguage() {
  const { t } = useTranslation(['counter', 'common']);
  const today = useToday();
  const [days, setDays] = useState(30);
  const { data: rows } = useLiveAnswer('counter.visitsByLanguage', { from: addDays(today, 1 - days), until: today });
  const most = rows?.[0]?.visits ?? 1;
  return (
    <section className={classes.aside} aria-label={t('byLanguage.title')}>
      <Title order={2}>{t('byLanguage.title')}</Title>
      <NativeSelect
        aria-label={t('byLanguage.period')}
        value={days}
        data={PERIODS.map((count) => ({
          value: `${count}`,
          label: count === 1 ? t('common:today') : t('byLanguage.days', { count }),
        }))}
        onChange={(event) => setDays(Number(event.currentTarget.value))}
      />
      {rows?.map(({ language, visits, quoted }) => (
        <div key={language}>
          <Group justify="space-between" className="figures">
            <span lang={language}>{languageOf(language).code === language ? languageOf(language).name : language}</span>
            <span>
              <b>{quoted}</b> / {visits}
            </span>
          </Group>
          <div className={classes.bar} style={{ width: `${(100 * visits) / most}%` }}>
            <div style={{ width: `${(100 * quoted) / visits}%` }} />
          </div>
        </div>
      ))}
      <Text size="xs" c="dimmed">
        {t(rows?.length === 0 ? 'byLanguage.none' : 'byLanguage.key')}
      </Text>
    </section>
  );
}
