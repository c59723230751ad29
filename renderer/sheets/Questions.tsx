import { Select } from '@mantine/core';
import { useTranslation } from 'react-i18next';
import type { Failure } from '#core/refusal.ts';
import { DAY_ORDERS, ENCODINGS, SheetAnswers } from '#core/sheets/sheet.ts';
import { useFormats } from '../controls/language.ts';

interface Props {
  answers: SheetAnswers;
  /** How a text file was read. */
  encoding?: string;
  problems: Failure[];
  onAnswer(answers: SheetAnswers): void;
}

const AUTOMATIC = 'automatic';

/** Asks only what the file leaves open, and keeps showing what has been answered. */
export function Questions({ answers, encoding, problems, onAnswer }: Props) {
  const { t } = useTranslation('sheets');
  const { won } = useFormats();
  const has = (code: string) => problems.some((problem) => problem.code === `sheets.${code}`);
  const readAs = encoding ?? problems.find(({ params }) => params.encoding)?.params.encoding;
  const automatic = [t('detected'), !answers.encoding && String(readAs).toUpperCase()].filter(Boolean).join(' · ');
  return (
    <>
      {(readAs || answers.encoding) && (
        <Select
          w={300}
          label={t('encoding')}
          data={[{ value: AUTOMATIC, label: automatic }, ...ENCODINGS]}
          value={answers.encoding ?? AUTOMATIC}
          onChange={(chosen) => onAnswer({ encoding: ENCODINGS.find((each) => each === chosen) })}
        />
      )}
      {(has('unclearUnit') || answers.unit) && (
        <Select
          w={180}
          label={t('unit')}
          error={!answers.unit}
          data={[1, 1_000, 10_000].map((unit) => ({ value: String(unit), label: `1 = ${won(unit)}` }))}
          value={answers.unit ? String(answers.unit) : null}
          onChange={(unit) => onAnswer({ unit: SheetAnswers.shape.unit.parse(Number(unit)) })}
        />
      )}
      {(has('ambiguousDate') || answers.dayOrder) && (
        <Select
          w={200}
          label={t('dayOrder')}
          error={!answers.dayOrder}
          data={DAY_ORDERS.map((order) => ({ value: order, label: t(`orders.${order}`) }))}
          value={answers.dayOrder ?? null}
          onChange={(order) => onAnswer({ dayOrder: DAY_ORDERS.find((each) => each === order) })}
        />
      )}
    </>
  );
}
