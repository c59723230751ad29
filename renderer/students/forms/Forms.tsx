import { Button, FileButton, Select } from '@mantine/core';
import { FileUp, Stamp } from 'lucide-react';
import { useRef } from 'react';
import { useTranslation } from 'react-i18next';
import { Boundary } from '../../controls/Boundary.tsx';
import { EmptyState } from '../../controls/EmptyState.tsx';
import { readFile } from '../../controls/files.ts';
import { useAnswer, useCommand } from '../../controls/operations.ts';
import { Page } from '../../controls/Page.tsx';
import { navigate, type Params } from '../../controls/route.ts';
import { RecordState } from '../../sync/RecordState.tsx';
import { FormDesigner } from './FormDesigner.tsx';

const show = (id: string | null) => navigate('forms', { id: id ?? undefined }, { replace: true });

function LoadForm() {
  const { t } = useTranslation('students');
  const add = useCommand('students.addForm', { onSuccess: ({ id }) => show(id) });
  const forgetFile = useRef<() => void>(null);

  async function load(file: File | null) {
    forgetFile.current?.();
    if (file) add.mutate(await readFile(file));
  }

  return (
    <FileButton
      accept="application/pdf"
      resetRef={forgetFile}
      inputProps={{ 'aria-label': t('forms.load') }}
      onChange={load}
    >
      {(props) => (
        <Button {...props} leftSection={<FileUp />} loading={add.isPending}>
          {t('forms.load')}
        </Button>
      )}
    </FileButton>
  );
}

export function Forms({ params }: { params: Params }) {
  const { t } = useTranslation('students');
  const forms = useAnswer('students.forms');
  const form = forms.find(({ id }) => id === params.id) ?? forms[0];
  return (
    <Page
      fill
      title={t('forms.title')}
      tools={
        form && (
          <>
            <Select
              w={320}
              aria-label={t('forms.form')}
              data={forms.map(({ id, name }) => ({ value: id, label: name }))}
              value={form.id}
              onChange={show}
            />
            <RecordState kind="official_form" id={form.id} />
          </>
        )
      }
      actions={form && <LoadForm />}
    >
      {form ? (
        <Boundary resetOn={form.id}>
          <FormDesigner key={form.id} stored={form} />
        </Boundary>
      ) : (
        <EmptyState icon={Stamp} title={t('forms.none')} hint={t('forms.noneHint')}>
          <LoadForm />
        </EmptyState>
      )}
    </Page>
  );
}
