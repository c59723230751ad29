import { Badge, NativeSelect } from '@mantine/core';
import { type ChangeEvent, useState } from 'react';
import type { QueueFilter } from '#core/marketplace/queue.ts';
import { REPORTED } from '#core/marketplace/rule.ts';
import { useAnswer, useLiveAnswer } from '../../controls/operations.ts';
import { Page } from '../../controls/Page.tsx';
import { useWording } from '../wording.ts';
import { Review } from './Review.tsx';

export function Queue() {
  const { t, categories, rule } = useWording();
  const [filter, setFilter] = useState<QueueFilter>({ show: '', category: '', order: 'risk' });
  const size = useLiveAnswer('marketplace.queue', filter).data?.size;
  const flags = [{ code: REPORTED, name: '' }, ...useAnswer('marketplace.rules').filter(({ enabled }) => enabled)];
  const choose = (field: keyof QueueFilter, data: { value: string; label: string }[]) => (
    <NativeSelect
      maw={210}
      aria-label={t(`queue.filters.${field}`)}
      data={data}
      value={filter[field]}
      onChange={({ currentTarget }: ChangeEvent<HTMLSelectElement>) =>
        setFilter({ ...filter, [field]: currentTarget.value })
      }
    />
  );

  return (
    <Page
      fill
      title={t('queue.title')}
      tools={size !== undefined && <Badge color="gray">{t('queue.size', { n: size })}</Badge>}
      actions={
        <>
          {choose('show', [
            { value: '', label: t('queue.show.all') },
            ...(['flagged', 'clean', 'edited'] as const).map((value) => ({ value, label: t(`queue.show.${value}`) })),
            ...flags.map((flag) => ({ value: flag.code, label: rule(flag) })),
          ])}
          {choose('category', [{ value: '', label: t('allCategories') }, ...categories])}
          {choose(
            'order',
            (['risk', 'age'] as const).map((value) => ({ value, label: t(`queue.order.${value}`) })),
          )}
        </>
      }
    >
      <Review key={JSON.stringify(filter)} filter={filter} />
    </Page>
  );
}
