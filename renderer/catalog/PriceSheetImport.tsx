import { Autocomplete } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { type Day, dayInSeoul } from '#core/calendar.ts';
import type { DealerLayout } from '#core/catalog/dealer-layout.ts';
import { LONGEST_NAME, MAIN_SOURCE } from '#core/catalog/offer.ts';
import type { SheetSource } from '#core/sheets/sheet.ts';
import { DayInput } from '../controls/DayInput.tsx';
import { showDone } from '../controls/notify.tsx';
import { call, useLiveAnswer } from '../controls/operations.ts';
import { ImportDialog } from '../sheets/ImportDialog.tsx';
import { Differences } from './Differences.tsx';
import { MatrixLayout } from './MatrixLayout.tsx';

const TYPING_MS = 300;

export function PriceSheetImport({ initial, onClose }: { initial?: SheetSource; onClose(): void }) {
  const { t } = useTranslation('catalog');
  const dealers = useLiveAnswer('catalog.dealers', undefined).data ?? [];
  const [today] = useState(() => dayInSeoul(Date.now()));
  const [choices, setChoices] = useState<{ dealer: string; effectiveOn: Day | null; layout?: DealerLayout }>({
    dealer: '',
    effectiveOn: today,
  });
  const [settled] = useDebouncedValue(choices, TYPING_MS);
  const options = {
    source: settled.dealer.trim() || MAIN_SOURCE,
    effectiveOn: settled.effectiveOn ?? undefined,
    layout: settled.layout,
  };

  return (
    <ImportDialog
      title={t('import.title')}
      initial={initial}
      onClose={onClose}
      dependsOn={options}
      preview={(sheet) => call('catalog.preview', { ...sheet, ...options })}
      // A matrix needs a name to be saved under, and must not replace the shop's own sheet by oversight.
      blocked={({ matrix }) => settled !== choices || (matrix !== null && options.source === MAIN_SOURCE)}
      apply={async (sheet, { matrix }) => {
        const {
          sheet: id,
          added,
          changed,
          unchanged,
        } = await call('catalog.import', { ...sheet, ...options, layout: matrix?.layout });
        showDone(
          t('import.done', { count: added + changed + unchanged }),
          id ? () => call('catalog.undo', { id }) : undefined,
        );
      }}
      fields={
        <>
          <Autocomplete
            w={240}
            label={t('import.dealer')}
            placeholder={t('ownSheet')}
            maxLength={LONGEST_NAME}
            data={dealers}
            value={choices.dealer}
            onChange={(dealer) =>
              setChoices({ ...choices, dealer, ...(dealers.includes(dealer) && { layout: undefined }) })
            }
          />
          <DayInput
            w={150}
            label={t('import.from')}
            value={choices.effectiveOn}
            onChange={(effectiveOn) => setChoices({ ...choices, effectiveOn })}
          />
        </>
      }
    >
      {({ matrix, result, problemCount }) => (
        <>
          {matrix && (
            <MatrixLayout
              matrix={matrix}
              layout={choices.layout ?? matrix.layout}
              isNamed={choices.dealer.trim() !== ''}
              plansWithoutFee={result?.plansWithoutFee ?? []}
              onChange={(layout) => setChoices({ ...choices, layout })}
            />
          )}
          {result && problemCount === 0 && <Differences result={result} />}
        </>
      )}
    </ImportDialog>
  );
}
