import { Button, Modal, Select, Stack, Text, TextInput } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import { Stamp } from 'lucide-react';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { labelOf } from '#core/students/forms/fields.ts';
import type { OfficialForm } from '#core/students/kinds.ts';
import { MAX_LINE } from '#core/students/profile.ts';
import { Boundary } from '../../controls/Boundary.tsx';
import { EmptyState } from '../../controls/EmptyState.tsx';
import { useLanguage } from '../../controls/language.ts';
import { describe } from '../../controls/notify.tsx';
import { call, useAnswer, useLiveAnswer } from '../../controls/operations.ts';
import { navigate } from '../../controls/route.ts';
import { PdfActions } from '../../pdf/PdfActions.tsx';
import { PdfPreview } from '../../pdf/PdfPreview.tsx';
import { useWords } from '../words.ts';
import pdfClasses from '../../pdf/pdf.module.css';
import classes from '../students.module.css';

/** The registration number is this component's state and nothing else's: no draft, no cached answer. */
function Filling({ student, forms }: { student: string; forms: [OfficialForm, ...OfficialForm[]] }) {
  const { t } = useTranslation('students');
  const words = useWords();
  const [chosen, choose] = useState<string | null>(null);
  const form = forms.find(({ id }) => id === chosen) ?? forms[0];
  const [answers, setAnswers] = useState<Record<string, string>>({});
  const [registrationNumber, setRegistrationNumber] = useState('');
  const [settled] = useDebouncedValue(answers, 250);
  const asked = { form: form.id, student, language: useLanguage().code };
  const { data, error } = useLiveAnswer(
    'students.previewForm',
    { ...asked, answers: settled },
    { gcTime: 0, throwOnError: false },
  );
  const incomplete = registrationNumber !== '' && !/^\d{6}-?\d{7}$/.test(registrationNumber);
  const dashed = registrationNumber.replace(/^(\d{6})(?=\d)/, '$1-');

  return (
    <>
      <Stack px="md" pb="sm">
        <PdfActions
          disabled={incomplete}
          file={(purpose) => call('students.fillForm', { ...asked, answers, registrationNumber: dashed, purpose })}
        />
      </Stack>
      <div className={`${classes.panes} ${classes.formPanes}`}>
        <div className={classes.pane}>
          <PdfPreview bytes={error ? null : data?.bytes} />
        </div>
        <div className={classes.pane}>
          <Stack className={classes.scrolling} gap="sm">
            <Select
              label={t('forms.form')}
              data={forms.map(({ id, name }) => ({ value: id, label: name }))}
              value={form.id}
              onChange={choose}
            />
            {form.fields.some(({ source }) => source === 'registrationNumber') && (
              <TextInput
                label={t('source.registrationNumber')}
                description={t('forms.numberHint')}
                autoComplete="off"
                inputMode="numeric"
                maxLength={14}
                error={incomplete && t('forms.numberIncomplete')}
                value={registrationNumber}
                onChange={(event) => setRegistrationNumber(event.currentTarget.value.trim())}
              />
            )}
            {form.fields
              .filter(({ source }) => source === 'asked')
              .map((field) => (
                <TextInput
                  key={field.id}
                  label={labelOf(field, words)}
                  maxLength={MAX_LINE}
                  value={answers[field.id] ?? ''}
                  onChange={(event) => setAnswers({ ...answers, [field.id]: event.currentTarget.value })}
                />
              ))}
            {error && (
              <Text size="sm" c="var(--mantine-color-error)" role="alert">
                {describe(error)}
              </Text>
            )}
          </Stack>
        </div>
      </div>
    </>
  );
}

function FormChoice({ student }: { student: string }) {
  const { t } = useTranslation('students');
  const [first, ...others] = useAnswer('students.forms');
  if (first) return <Filling student={student} forms={[first, ...others]} />;
  return (
    <EmptyState icon={Stamp} title={t('forms.none')} hint={t('forms.noneHint')}>
      <Button onClick={() => navigate('forms')}>{t('forms.title')}</Button>
    </EmptyState>
  );
}

export function FillForm({ student, onClose }: { student: string; onClose(): void }) {
  const { t } = useTranslation(['students', 'common']);
  return (
    <Modal
      opened
      size={1040}
      title={t('forms.fill')}
      closeButtonProps={{ 'aria-label': t('common:close') }}
      classNames={{ body: pdfClasses.modal }}
      onClose={onClose}
    >
      <Boundary>
        <FormChoice student={student} />
      </Boundary>
    </Modal>
  );
}
