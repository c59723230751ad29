import { NavLink } from '@mantine/core';
import { FileClock, FileText } from 'lucide-react';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { NamedFile } from '#core/operation.ts';
import { EmptyState } from '../../controls/EmptyState.tsx';
import { useFormats } from '../../controls/language.ts';
import { call, useAnswer } from '../../controls/operations.ts';
import { PdfModal } from '../../pdf/PdfModal.tsx';

export function ExportsTab({ student }: { student: string }) {
  const { t } = useTranslation('students');
  const formats = useFormats();
  const history = useAnswer('students.history', { id: student });
  const [open, setOpen] = useState<NamedFile & { id: string }>();
  if (history.length === 0)
    return <EmptyState icon={FileClock} title={t('exports.none')} hint={t('exports.noneHint')} />;
  return (
    <div>
      {history.map(({ id, name, at, author }) => (
        <NavLink
          key={id}
          component="button"
          leftSection={<FileText />}
          label={name}
          description={[formats.moment(at), author].filter(Boolean).join(' · ')}
          onClick={async () => setOpen({ id, ...(await call('students.reopen', { id })) })}
        />
      ))}
      <PdfModal
        file={open}
        onClose={() => setOpen(undefined)}
        onSend={(purpose) => open && call('students.reopen', { id: open.id, purpose })}
      />
    </div>
  );
}
