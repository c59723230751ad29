import {
  Alert,
  Button,
  CloseButton,
  Drawer,
  Group,
  Menu,
  NativeSelect,
  Paper,
  SimpleGrid,
  Stack,
  Text,
  TextInput,
  Title,
} from '@mantine/core';
import { Plus } from 'lucide-react';
import { useTranslation } from 'react-i18next';
import { isSimOnly } from '#core/catalog/offer.ts';
import { readable, titleOf } from '#core/counter/breakdown.ts';
import { isConditional, type Line, linePeriods, maxAmount, maxMonths } from '#core/counter/pricing/deal.ts';
import { carrierKey } from '#core/counter/pricing/terms.ts';
import { addOnLine, lineOf, maxOwnLines, type Priced, type Proposal } from '#core/counter/proposal.ts';
import type { Failure } from '#core/refusal.ts';
import { useFormats } from '../../controls/language.ts';
import { describe } from '../../controls/notify.tsx';
import { useLiveAnswer } from '../../controls/operations.ts';
import { WonInput } from '../../controls/WonInput.tsx';
import { CountInput } from '../CountInput.tsx';
import { Breakdown, type Explain } from '../quote/Amounts.tsx';

const USUAL_PERIODS = {
  'add-on': 'monthly',
  sim: 'first-bill',
  'trade-in': 'today',
  bundle: 'monthly',
  card: 'monthly',
  other: 'today',
} as const;

/** Staff type these as plain amounts, and they come off the total. */
const isCredit = ({ kind }: Line) => kind === 'trade-in' || kind === 'bundle' || kind === 'card';

function LineEditor({ line, onChange, onRemove }: { line: Line; onChange(line: Line): void; onRemove(): void }) {
  const { t } = useTranslation(['counter', 'common']);
  const { t: words } = useTranslation('quote');
  const set = (change: Partial<Line>) => onChange({ ...line, ...change });
  const signed = (amount: number) => (isCredit(line) ? 0 - amount : amount);
  const monthly = line.period === 'monthly';
  return (
    <Paper component="section" aria-label={words(`terms.${line.kind}`)} withBorder p="xs">
      <Group justify="space-between">
        <Text size="sm" fw={700}>
          {words(`terms.${line.kind}`)}
        </Text>
        <Text size="xs" c="dimmed" ml="auto">
          {isConditional(line) && words('terms.conditional')}
        </Text>
        <CloseButton aria-label={t('common:remove')} onClick={onRemove} />
      </Group>
      <SimpleGrid cols={3} spacing="xs" verticalSpacing={2} style={{ alignItems: 'end' }}>
        <TextInput
          size="xs"
          maxLength={80}
          label={t('common:name')}
          value={line.name}
          onChange={({ target }) => set({ name: target.value })}
        />
        <WonInput
          size="xs"
          max={maxAmount}
          min={-maxAmount}
          allowNegative={line.kind === 'other'}
          label={t('lines.amount')}
          value={signed(line.amount) || null}
          onChange={(amount) => set({ amount: signed(amount ?? 0) })}
        />
        <NativeSelect
          size="xs"
          label={t('lines.period')}
          value={line.period}
          data={linePeriods.map((value) => ({ value, label: words(`periods.${value}`) }))}
          onChange={({ target }) => set({ period: target.value as Line['period'], months: undefined, penalty: 0 })}
        />
        <TextInput
          size="xs"
          maxLength={200}
          label={t('lines.condition')}
          value={line.condition}
          onChange={({ target }) => set({ condition: target.value })}
        />
        {monthly && (
          <CountInput
            size="xs"
            max={maxMonths}
            label={t(line.kind === 'add-on' ? 'lines.keepMonths' : 'lines.months')}
            value={line.months}
            onChange={(months) => set({ months: months || undefined })}
          />
        )}
        {monthly && line.kind === 'add-on' && (
          <WonInput
            size="xs"
            max={maxAmount}
            label={t('lines.penalty')}
            value={line.penalty || null}
            onChange={(penalty) => set({ penalty: penalty ?? 0 })}
          />
        )}
      </SimpleGrid>
    </Paper>
  );
}

interface Props {
  proposal: Proposal;
  priced?: Priced;
  failure?: Failure;
  onChange(proposal: Proposal): void;
  onExplain: Explain;
  onClose(): void;
}

export function ProposalDetails({ proposal, priced, failure, onChange, onExplain, onClose }: Props) {
  const { t } = useTranslation('counter');
  const { t: words } = useTranslation('quote');
  const { won } = useFormats();
  const { offer, lines } = proposal;
  const { data: addOns = [] } = useLiveAnswer('catalog.addOns', undefined);
  const setLines = (next: Line[]) => onChange({ ...proposal, lines: next });
  const amount = (
    field: 'price' | 'carrierSubsidy' | 'monthlyFee' | 'contractDiscount',
    label: string,
    placeholder?: string,
  ) => (
    <WonInput
      size="xs"
      max={maxAmount}
      {...{ label, placeholder }}
      value={offer[field]}
      onChange={(value) => onChange({ ...proposal, offer: { ...offer, [field]: value } })}
    />
  );

  return (
    <Drawer
      opened
      position="right"
      size={680}
      overlayProps={{ backgroundOpacity: 0.15 }}
      title={titleOf(offer, words)}
      onClose={onClose}
    >
      <Stack>
        <SimpleGrid cols={3} spacing="xs" verticalSpacing={2} style={{ alignItems: 'end' }}>
          {!isSimOnly(offer) && amount('price', words('terms.price'))}
          {!isSimOnly(offer) && amount('carrierSubsidy', words('terms.carrierSubsidy'))}
          {amount('monthlyFee', words('terms.monthlyFee'))}
          {offer.billing === 'postpaid' &&
            amount('contractDiscount', words('terms.planDiscount'), t('lines.carrierRule'))}
          {offer.billing === 'postpaid' && (
            <CountInput
              size="xs"
              max={maxMonths}
              label={t('lines.contractMonths')}
              placeholder="0"
              value={proposal.contractMonths || undefined}
              onChange={(months) => onChange({ ...proposal, contractMonths: months ?? 0 })}
            />
          )}
        </SimpleGrid>

        <Group justify="space-between">
          <Title order={3}>{t('lines.title')}</Title>
          <Menu position="bottom-end">
            <Menu.Target>
              <Button size="xs" variant="light" leftSection={<Plus />} disabled={lines.length >= maxOwnLines}>
                {t('lines.add')}
              </Button>
            </Menu.Target>
            <Menu.Dropdown mah={420} style={{ overflowY: 'auto' }}>
              {addOns
                .filter(({ carrier }) => carrier === '' || carrierKey(carrier) === carrierKey(offer.carrier))
                .map((addOn) => (
                  <Menu.Item
                    key={addOn.id}
                    rightSection={won(addOn.amount)}
                    onClick={() => setLines([...lines, addOnLine(addOn)])}
                  >
                    {readable(addOn.name, words)}
                  </Menu.Item>
                ))}
              {addOns.length > 0 && <Menu.Divider />}
              {Object.entries(USUAL_PERIODS).map(([name, period]) => {
                const kind = name as keyof typeof USUAL_PERIODS;
                return (
                  <Menu.Item key={kind} onClick={() => setLines([...lines, lineOf({ kind, period, amount: 0 })])}>
                    {words(`terms.${kind}`)}
                  </Menu.Item>
                );
              })}
            </Menu.Dropdown>
          </Menu>
        </Group>
        {lines.map((line, index) => (
          <LineEditor
            key={index}
            line={line}
            onChange={(next) => setLines(lines.with(index, next))}
            onRemove={() => setLines(lines.toSpliced(index, 1))}
          />
        ))}
        {failure && <Alert color="red">{describe(failure)}</Alert>}
        {priced && <Breakdown priced={priced} onExplain={onExplain} />}
      </Stack>
    </Drawer>
  );
}
