import { Alert, Badge, Group, Stack, Table, Text } from '@mantine/core';
import { TriangleAlert } from 'lucide-react';
import { useTranslation } from 'react-i18next';
import type { Difference } from '#core/catalog/importing.ts';
import type { DealerTerms } from '#core/catalog/offer.ts';
import { useFormats } from '../controls/language.ts';
import type { Output } from '../controls/operations.ts';
import { AMOUNTS } from './grid-edits.ts';
import { useLabels } from './labels.ts';

const COLOURS = { added: 'teal', changed: 'blue', withdrawn: 'orange', unchanged: 'gray' } as const;
const COUNTS = Object.keys(COLOURS) as (keyof typeof COLOURS)[];

/** What an import would do to the offers on sale. */
export function Differences({ result }: { result: NonNullable<Output<'catalog.preview'>['result']> }) {
  const { t } = useTranslation(['catalog', 'common']);
  const labels = useLabels();
  const { number } = useFormats();
  const { differences, ignored, plansWithoutFee, aboveThePrice } = result;
  const warnings = [
    ignored.length > 0 && t('import.ignored', { columns: ignored.join(', ') }),
    plansWithoutFee.length > 0 && t('import.noFee', { plans: plansWithoutFee.slice(0, 5).join(', ') }),
    aboveThePrice > 0 && t('import.aboveThePrice', { number: aboveThePrice }),
  ].filter((warning) => warning !== false);
  const amounts = AMOUNTS.filter(
    (field) => field !== 'rebate' || differences.some(({ before, after }) => (after ?? before)?.rebate !== null),
  );
  const shown = (value: DealerTerms[keyof DealerTerms] | undefined) =>
    typeof value === 'number' ? number(value) : (value ?? '—');

  function row({ before, after, fields }: Difference, index: number) {
    const offer = (after ?? before) as DealerTerms;
    const change = !before ? 'added' : after ? 'changed' : 'withdrawn';
    const others = fields.filter((field) => !amounts.some((amount) => amount === field));
    return (
      <Table.Tr key={index}>
        <Table.Td>
          <Badge color={COLOURS[change]} miw="max-content">
            {t(`import.${change}`)}
          </Badge>
        </Table.Td>
        <Table.Td>
          {labels.offer(offer)}
          {others.map((field) => (
            <Text
              key={field}
              size="xs"
              c="dimmed"
            >{`${t(`fields.${field}`)}: ${shown(before?.[field])} → ${shown(offer[field])}`}</Text>
          ))}
        </Table.Td>
        {amounts.map((field) => (
          <Table.Td key={field} ta="end" fw={fields.includes(field) ? 700 : undefined} style={{ whiteSpace: 'nowrap' }}>
            {fields.includes(field) && (
              <Text component="del" td="line-through" display="block" size="xs" c="dimmed">
                {shown(before?.[field])}
              </Text>
            )}
            {shown(offer[field])}
          </Table.Td>
        ))}
      </Table.Tr>
    );
  }

  return (
    <Stack gap="sm">
      <Group gap="xs">
        {COUNTS.map((count) => (
          <Badge
            key={count}
            size="lg"
            color={result[count] ? COLOURS[count] : 'gray'}
          >{`${t(`import.${count}`)} ${number(result[count])}`}</Badge>
        ))}
      </Group>
      {warnings.length > 0 && (
        <Alert role="status" color="orange" py={8} icon={<TriangleAlert />}>
          {warnings.map((warning) => (
            <div key={warning}>{warning}</div>
          ))}
        </Alert>
      )}
      {differences.length > 0 && (
        <div role="region" aria-label={t('common:preview')} tabIndex={0} style={{ maxHeight: 290, overflow: 'auto' }}>
          <Table stickyHeader verticalSpacing={6}>
            <Table.Thead>
              <Table.Tr>
                <Table.Th>{t('common:status')}</Table.Th>
                <Table.Th>{t('tabs.offers')}</Table.Th>
                {amounts.map((field) => (
                  <Table.Th key={field} ta="end">
                    {t(`fields.${field}`)}
                  </Table.Th>
                ))}
              </Table.Tr>
            </Table.Thead>
            <Table.Tbody>{differences.map(row)}</Table.Tbody>
          </Table>
          {differences.length < result.added + result.changed + result.withdrawn && (
            <Text size="xs" c="dimmed" p="xs">
              {t('import.firstOnly')}
            </Text>
          )}
        </div>
      )}
    </Stack>
  );
}
