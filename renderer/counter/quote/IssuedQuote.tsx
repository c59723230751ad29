import { Badge, Button, Divider, Group, Paper, SimpleGrid, Stack, Text, Title } from '@mantine/core';
import { Check, FileText } from 'lucide-react';
import { useEffect, useMemo, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { benefitOf, keyDateLabel, type QuoteTerm, subtitleOf, titleOf } from '#core/counter/breakdown.ts';
import { keyDates } from '#core/counter/follow-ups.ts';
import { setCustomerLanguage, useCustomerView } from '../../controls/customer.ts';
import { languageOf, useFormats } from '../../controls/language.ts';
import { useAnswer, useCommand } from '../../controls/operations.ts';
import { PdfModal } from '../../pdf/PdfModal.tsx';
import { ReserveFromQuote } from '../../reservations/ReserveFromQuote.tsx';
import { useToday } from '../today.ts';
import { AfterSale } from './AfterSale.tsx';
import { Breakdown, Summary } from './Amounts.tsx';
import { ContactForm } from './ContactForm.tsx';
import { Explanation } from './Explanation.tsx';
import classes from './quote.module.css';

export function QuoteStatus({ sold, validUntil }: { sold: boolean; validUntil: string }) {
  const { t } = useTranslation('counter');
  const expired = validUntil < useToday();
  if (sold) return <Badge color="teal">{t('quotes.sold')}</Badge>;
  return <Badge color={expired ? 'gray' : undefined}>{t(expired ? 'quotes.expired' : 'quotes.valid')}</Badge>;
}

interface Props {
  id: string;
  /** The customer that it is for is at the counter. An old quote stays off their window until staff show it. */
  present?: boolean;
  /** Something else has the customer's window for now. */
  yielding?: boolean;
}

export function IssuedQuote({ id, present = false, yielding = false }: Props) {
  const { t } = useTranslation('counter');
  const { t: words } = useTranslation('quote');
  const formats = useFormats();
  const quote = useAnswer('counter.quote', { id });
  const dates = keyDates(quote);
  const sheet = useCommand('counter.quoteSheet');
  const [explain, setExplain] = useState<QuoteTerm>();
  const [shown, setShown] = useState(present);
  const [askingConsent, setAskingConsent] = useState(false);
  const hidden = !shown || yielding || askingConsent;
  useCustomerView(
    useMemo(() => (hidden ? null : { type: 'offers' as const, offers: [quote], explain }), [hidden, quote, explain]),
  );
  useEffect(() => void (shown && !present && setCustomerLanguage(quote.language)), [shown, present, quote.language]);

  return (
    <div className={classes.issued}>
      <Stack>
        <div>
          <Group gap="xs">
            <Title order={2} fz="xl">
              {titleOf(quote.offer, words)}
            </Title>
            <QuoteStatus sold={quote.soldOn !== null} validUntil={quote.validUntil} />
          </Group>
          <Text size="sm" c="dimmed">
            {[
              subtitleOf(quote.offer, words),
              benefitOf(quote, words),
              quote.number,
              words('validUntil', { date: quote.validUntil }),
            ].join(' · ')}
          </Text>
        </div>
        <SimpleGrid minColWidth={300} autoFlow="auto-fit" spacing="xl" verticalSpacing="md">
          <Paper withBorder px="md" py="sm">
            <Summary priced={quote} onExplain={setExplain} />
          </Paper>
          <Stack gap={6}>
            {dates.length > 0 && <Title order={3}>{words('sections.dates')}</Title>}
            {dates.map((date) => (
              <Text key={date.reason + date.subject} size="sm">
                <b className="figures">{formats.shortDay(date.on)}</b> {keyDateLabel(date, quote, words)}
              </Text>
            ))}
          </Stack>
        </SimpleGrid>
        <Breakdown priced={quote} onExplain={setExplain} />
        <Stack gap={6}>
          <Title order={3}>{t('quotes.confirmed')}</Title>
          {quote.confirmations.map(({ id, text, language, at, by }) => (
            <Group key={id} gap="xs" wrap="nowrap" align="baseline">
              <Check />
              <div>
                <Text size="sm" lang={language}>
                  {text}
                </Text>
                <Text size="xs" c="dimmed">
                  {[
                    t(`confirm.names.${id}`),
                    languageOf(language).name,
                    formats.moment(at),
                    t(`confirm.by.${by}`),
                  ].join(' · ')}
                </Text>
              </div>
            </Group>
          ))}
        </Stack>
      </Stack>

      <Stack gap="xs">
        <Button leftSection={<FileText />} loading={sheet.isPending} onClick={() => sheet.mutate({ id })}>
          {t('quotes.sheet')}
        </Button>
        {quote.deal.device && <ReserveFromQuote quote={quote} />}
        {!present && (
          <Button variant="default" aria-pressed={shown} onClick={() => setShown(!shown)}>
            {t(shown ? 'quotes.hide' : 'quotes.show')}
          </Button>
        )}
        <AfterSale quote={quote} />
        <Divider my="xs" />
        <ContactForm
          visitId={quote.visitId}
          language={quote.language}
          asking={askingConsent}
          onAsking={setAskingConsent}
        />
      </Stack>
      <PdfModal file={sheet.data} onClose={sheet.reset} />
      <Explanation term={explain} onClose={() => setExplain(undefined)} />
    </div>
  );
}
