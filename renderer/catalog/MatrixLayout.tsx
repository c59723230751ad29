import { Button, Group, NativeSelect, Paper, Select, Stack, Table, Text, TextInput } from '@mantine/core';
import { useTranslation } from 'react-i18next';
import {
  CELL_ROLES,
  type DealerLayout,
  HEADER_ROLES,
  MOST_HEADER_ROWS,
  SIDE_ROLES,
} from '#core/catalog/dealer-layout.ts';
import { LARGEST_AMOUNT, LONGEST_NAME } from '#core/catalog/offer.ts';
import { columnName } from '#core/sheets/sheet.ts';
import type { Output } from '../controls/operations.ts';
import { WonInput } from '../controls/WonInput.tsx';

interface Props {
  matrix: NonNullable<Output<'catalog.preview'>['matrix']>;
  layout: DealerLayout;
  isNamed: boolean;
  plansWithoutFee: string[];
  onChange(layout: DealerLayout): void;
}

type Role = (typeof HEADER_ROLES)[number] | (typeof SIDE_ROLES)[number];

/** The corner of a dealer's sheet, with a choice beside each header row and above each side column. */
export function MatrixLayout({ matrix: { corner, guess }, layout, isNamed, plansWithoutFee, onChange }: Props) {
  const { t } = useTranslation('catalog');
  const { header, side, fees } = layout;
  const change = (more: Partial<DealerLayout>) => onChange({ ...layout, ...more });
  const nameOf = (role: Role) => (role === 'skip' || role === 'amount' ? t(`layout.${role}`) : t(`fields.${role}`));
  const choice = <Choice extends Role>(
    label: string,
    roles: readonly Choice[],
    role: Choice,
    onChoose: (role: Choice) => void,
  ) => (
    <NativeSelect
      size="xs"
      miw={110}
      aria-label={label}
      data={roles.map((value) => ({ value, label: nameOf(value) }))}
      value={role}
      onChange={(event) => onChoose(event.currentTarget.value as Choice)}
    />
  );
  const mayGrow = header.length < MOST_HEADER_ROWS;

  return (
    <Paper withBorder p="sm">
      <Stack gap="sm">
        <Group gap={4}>
          <Text size="sm" flex={1} miw={280} c={isNamed ? 'dimmed' : 'orange'}>
            {t(isNamed ? 'layout.hint' : 'layout.nameTheDealer')}
          </Text>
          <Button
            size="compact-xs"
            variant="subtle"
            disabled={!mayGrow}
            onClick={() => change({ header: ['skip', ...header] })}
          >
            {t('layout.rowAbove')}
          </Button>
          <Button
            size="compact-xs"
            variant="subtle"
            disabled={!mayGrow}
            onClick={() => change({ header: [...header, 'skip'] })}
          >
            {t('layout.rowBelow')}
          </Button>
          {guess && (
            <Button
              size="compact-xs"
              variant="subtle"
              onClick={() => change({ header: guess.header, side: guess.side })}
            >
              {t('layout.guess')}
            </Button>
          )}
        </Group>
        <div style={{ overflowX: 'auto' }}>
          <Table withColumnBorders fz="xs" verticalSpacing={3} style={{ whiteSpace: 'nowrap' }}>
            <Table.Tbody>
              <Table.Tr>
                <Table.Td />
                {side.map(({ role, heading }, column) => (
                  <Table.Td key={column}>
                    {choice(t('layout.column', { column: columnName(column) }), SIDE_ROLES, role, (chosen) =>
                      change({ side: side.with(column, { role: chosen, heading }) }),
                    )}
                  </Table.Td>
                ))}
              </Table.Tr>
              {corner.map((cells, row) => (
                <Table.Tr key={row} bg={header[row] && 'var(--surface)'}>
                  <Table.Td>
                    {header[row] &&
                      choice(t('layout.row', { row: row + 1 }), HEADER_ROLES, header[row], (chosen) =>
                        change({ header: header.with(row, chosen) }),
                      )}
                  </Table.Td>
                  {cells.map((cell, column) => (
                    <Table.Td key={column}>{cell.slice(0, 24)}</Table.Td>
                  ))}
                </Table.Tr>
              ))}
            </Table.Tbody>
          </Table>
        </div>
        <Group gap="sm" align="end">
          <Select
            w={190}
            label={t('layout.cells')}
            data={CELL_ROLES.map((value) => ({ value, label: t(`fields.${value}`) }))}
            value={layout.cells}
            onChange={(cells) => cells && change({ cells })}
          />
          <WonInput
            w={170}
            label={t('layout.margin')}
            max={LARGEST_AMOUNT}
            value={layout.margin}
            onChange={(margin) => change({ margin })}
          />
          <TextInput
            w={130}
            label={t('fields.carrier')}
            maxLength={LONGEST_NAME}
            value={layout.carrier}
            onChange={(event) => change({ carrier: event.currentTarget.value })}
          />
          {[...new Set([...Object.keys(fees), ...plansWithoutFee])].sort().map((plan) => (
            <WonInput
              key={plan}
              w={190}
              label={`${t('fields.monthlyFee')} · ${plan}`}
              max={LARGEST_AMOUNT}
              value={fees[plan]}
              onChange={(fee) => change({ fees: { ...fees, [plan]: fee } })}
            />
          ))}
        </Group>
        <Text size="xs" c="dimmed">
          {t('layout.marginHint')}
        </Text>
      </Stack>
    </Paper>
  );
}
