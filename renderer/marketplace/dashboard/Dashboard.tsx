import { Button, Group, Paper, Progress, SimpleGrid, Stack, Table, Text, Title } from '@mantine/core';
import { Download } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { HELD_DAYS, type Verdict, VERDICTS } from '#core/marketplace/listing.ts';
import { Choice } from '../../controls/Choice.tsx';
import { saveFile } from '../../controls/files.ts';
import { useFormats } from '../../controls/language.ts';
import { type Output, useCommand, useLiveAnswer } from '../../controls/operations.ts';
import { Page } from '../../controls/Page.tsx';
import { STATUS_COLOURS, StatusBadge } from '../badges.tsx';
import { useWording } from '../wording.ts';
import classes from '../marketplace.module.css';

type Figures = Output<'marketplace.dashboard'>;

const PERIODS = [7, 14, HELD_DAYS];

function Panel({ title, children }: { title: string; children: ReactNode }) {
  return (
    <Paper withBorder p="md">
      <Title order={2} size="sm" mb="xs">
        {title}
      </Title>
      {children}
    </Paper>
  );
}

function Bars({ rows }: { rows: { label: string; count: number }[] }) {
  const { number } = useFormats();
  const most = Math.max(1, ...rows.map(({ count }) => count));
  return (
    <Stack gap={6}>
      {rows.map(({ label, count }) => (
        <div key={label}>
          <Group justify="space-between" fz="sm" className="figures">
            <span>{label}</span>
            {number(count)}
          </Group>
          <Progress size="sm" value={(100 * count) / most} aria-label={label} />
        </div>
      ))}
    </Stack>
  );
}

function Days({ days }: { days: Figures['byDay'] }) {
  const { t } = useWording();
  const formats = useFormats();
  const most = Math.max(1, ...days.map(({ total }) => total));
  const partOf = (verdict: Verdict, count: number) => ({
    height: (110 * count) / most,
    background: `var(--mantine-color-${STATUS_COLOURS[verdict]}-5)`,
  });
  return (
    <div className={classes.days}>
      {days.map((day) => {
        const told = [
          formats.day(day.day),
          ...VERDICTS.map((verdict) => `${t(`statuses.${verdict}`)} ${day[verdict]}`),
        ].join('\n');
        return (
          <div key={day.day} role="img" aria-label={told} title={told}>
            {day.total || ''}
            {VERDICTS.toReversed().map((verdict) => (
              <i key={verdict} style={partOf(verdict, day[verdict])} />
            ))}
            <small>{Number(day.day.slice(8))}</small>
          </div>
        );
      })}
    </div>
  );
}

function Panels({ figures: { queue, total, meanWait, byDay, byReason, byReviewer } }: { figures: Figures }) {
  const { t, span } = useWording();
  const { number, shortDay } = useFormats();
  const period = [byDay[0]!, byDay.at(-1)!].map(({ day }) => shortDay(day)).join(' – ');
  const none = (
    <Text size="sm" c="dimmed">
      {t('dashboard.none')}
    </Text>
  );
  const spanOf = (time: number | null) => (time === null ? '–' : span(time));
  const headline = {
    waiting: number(queue.size),
    oldest: spanOf(queue.oldest),
    decisions: number(total),
    meanWait: spanOf(meanWait),
  };
  return (
    <Stack>
      <SimpleGrid cols={{ base: 2, md: 4 }}>
        {Object.entries(headline).map(([name, value]) => (
          <Panel key={name} title={t(`dashboard.${name as keyof typeof headline}`)}>
            <Text fz={26} fw={700} lh={1.1} className="figures">
              {value}
            </Text>
          </Panel>
        ))}
      </SimpleGrid>
      <Panel title={`${t('dashboard.byDay')} · ${period}`}>
        <Group gap={6}>
          {VERDICTS.map((verdict) => (
            <StatusBadge key={verdict} status={verdict} />
          ))}
        </Group>
        <Days days={byDay} />
      </Panel>
      <SimpleGrid cols={2}>
        <Panel title={t('dashboard.byAge')}>
          <Bars rows={queue.ages.map(({ age, count }) => ({ label: t(`dashboard.ages.${age}`), count }))} />
        </Panel>
        <Panel title={t('dashboard.byReason')}>
          {byReason.length > 0 ? (
            <Bars rows={byReason.map(({ reason, count }) => ({ label: t(`reasons.${reason}`), count }))} />
          ) : (
            none
          )}
        </Panel>
      </SimpleGrid>
      <Panel title={t('dashboard.byReviewer')}>
        {byReviewer.length === 0 ? (
          none
        ) : (
          <Table
            className="figures"
            data={{
              head: [
                t('dashboard.reviewer'),
                ...VERDICTS.map((verdict) => t(`statuses.${verdict}`)),
                t('dashboard.meanWait'),
              ],
              body: byReviewer.map((row) => [
                row.reviewer || '–',
                ...VERDICTS.map((verdict) => number(row[verdict])),
                spanOf(row.meanWait),
              ]),
            }}
          />
        )}
      </Panel>
    </Stack>
  );
}

export function Dashboard() {
  const { t, language } = useWording();
  const common = useTranslation().t;
  const [days, setDays] = useState(14);
  const figures = useLiveAnswer('marketplace.dashboard', { days }).data;
  const exporting = useCommand('marketplace.exportDashboard', { onSuccess: saveFile });
  return (
    <Page
      title={t('dashboard.title')}
      tools={
        <Choice
          label={t('dashboard.period')}
          among={PERIODS.map(String)}
          nameOf={(n) => t('span.days', { n })}
          value={String(days)}
          onChange={(value) => setDays(Number(value))}
        />
      }
      actions={
        <Button
          variant="default"
          leftSection={<Download />}
          loading={exporting.isPending}
          onClick={() => exporting.mutate({ days, language })}
        >
          {common('export')}
        </Button>
      }
    >
      {figures ? <Panels figures={figures} /> : <div aria-busy />}
    </Page>
  );
}
