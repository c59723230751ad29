import '@mantine/dates/styles.css';
import { DateInput, type DateInputProps, DatesProvider, type DayOfWeek } from '@mantine/dates';
import dayjs from 'dayjs';
import { type ReactNode, useMemo } from 'react';
import { useTranslation } from 'react-i18next';
import { type Day, day } from '#core/calendar.ts';
import { useFormats, useLanguage } from './language.ts';

/** Gives Mantine's calendars the window's language. */
export function Calendars({ children }: { children: ReactNode }) {
  const language = useLanguage();
  const settings = useMemo(() => {
    const { code, months, weekdays, firstWeekday } = language;
    const names = { months, monthsShort: months, weekdays, weekdaysShort: weekdays, weekdaysMin: weekdays };
    const locale = dayjs.locale({ ...dayjs.Ls.en, ...names, name: code.toLowerCase() } as ILocale, undefined, true);
    return { locale, firstDayOfWeek: firstWeekday as DayOfWeek, weekendDays: [] };
  }, [language]);
  return <DatesProvider settings={settings}>{children}</DatesProvider>;
}

/** Year first, with any separators or none: the one order that nobody reads two ways. */
function parseDay(typed: string): Day | null {
  const [, year, month = '', date = ''] =
    /^(\d{4})(\d\d)(\d\d)$/.exec(typed.trim()) ?? /^(\d{4})\D+(\d\d?)\D+(\d\d?)\D*$/.exec(typed.trim()) ?? [];
  return day.safeParse(`${year}-${month.padStart(2, '0')}-${date.padStart(2, '0')}`).data ?? null;
}

interface Props extends Omit<DateInputProps, 'value' | 'onChange'> {
  value: Day | null | undefined;
  onChange(day: Day | null): void;
}

export function DayInput({ value, ...rest }: Props) {
  const { t } = useTranslation();
  const formats = useFormats();
  return (
    <Calendars>
      <DateInput
        value={value ?? null}
        valueFormat="YYYY-MM-DD"
        placeholder={t('dayPattern')}
        dateParser={parseDay}
        allowDeselect
        monthLabelFormat={formats.month}
        getDayAriaLabel={formats.day}
        ariaLabels={{
          nextMonth: t('next'),
          previousMonth: t('previous'),
          nextYear: t('next'),
          previousYear: t('previous'),
        }}
        {...rest}
      />
    </Calendars>
  );
}
