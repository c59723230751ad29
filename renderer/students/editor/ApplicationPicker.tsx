import { Button, Group, Select } from '@mantine/core';
import { Copy, FileText, Plus } from 'lucide-react';
import { useTranslation } from 'react-i18next';
import type { Application } from '#core/students/application.ts';
import type { StudentApplication } from '#core/students/kinds.ts';
import { saveAll } from '../../controls/autosave.ts';
import { EmptyState } from '../../controls/EmptyState.tsx';
import { showDone } from '../../controls/notify.tsx';
import { call } from '../../controls/operations.ts';
import { UnsettledState } from '../../sync/RecordState.tsx';
import { RowActions } from './RowActions.tsx';

export function NoApplication({ student }: { student: string }) {
  const { t } = useTranslation('students');
  return (
    <EmptyState icon={FileText} title={t('application.none')} hint={t('application.noneHint')}>
      <Button leftSection={<Plus />} onClick={() => call('students.addApplication', { student })}>
        {t('application.start')}
      </Button>
    </EmptyState>
  );
}

interface Props {
  applications: StudentApplication[];
  current: StudentApplication;
  onChoose(id: string): void;
}

export function ApplicationPicker({ applications, current, onChoose }: Props) {
  const { t } = useTranslation(['students', 'common']);
  const { id, student } = current;
  const titleOf = ({ recipient, position }: Application, index: number) =>
    [recipient, position].filter(Boolean).join(' · ') || t('application.untitled', { n: applications.length - index });
  const add = async (from?: Application) => onChoose((await call('students.addApplication', { student, from })).id);

  /** With the last keystrokes in it. */
  async function latest() {
    await saveAll();
    return (await call('students.get', { id: student })).applications.find((each) => each.id === id) ?? current;
  }

  async function remove() {
    const removed = await latest();
    await call('students.removeApplication', { id });
    showDone(t('common:deleted'), () => call('students.addApplication', { student, from: removed }));
  }

  return (
    <Group gap="xs">
      <Select
        flex={1}
        miw={140}
        aria-label={t('tab.application')}
        data={applications.map((each, index) => ({ value: each.id, label: titleOf(each, index) }))}
        value={id}
        onChange={(chosen) => chosen && onChoose(chosen)}
      />
      <UnsettledState kind="student_application" id={id} />
      <Button variant="default" leftSection={<Plus />} onClick={() => add()}>
        {t('application.new')}
      </Button>
      <Button
        variant="default"
        leftSection={<Copy />}
        onClick={async () => add({ ...(await latest()), recipient: '', status: 'draft' })}
      >
        {t('application.duplicate')}
      </Button>
      <RowActions name={titleOf(current, applications.indexOf(current))} onRemove={remove} />
    </Group>
  );
}
