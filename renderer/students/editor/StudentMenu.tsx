import { Button, Menu } from '@mantine/core';
import { Braces, ChevronDown, FileSpreadsheet, Stamp } from 'lucide-react';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { NamedFile } from '#core/operation.ts';
import type { Student } from '#core/students/kinds.ts';
import { nameOf } from '#core/students/profile.ts';
import { PersonalDataMenu } from '../../accounts/PersonalDataMenu.tsx';
import { saveAll } from '../../controls/autosave.ts';
import { saveFile } from '../../controls/files.ts';
import { useLanguages } from '../../controls/language.ts';
import { call } from '../../controls/operations.ts';
import { navigate } from '../../controls/route.ts';
import { FillForm } from '../forms/FillForm.tsx';

async function save(make: () => Promise<NamedFile>) {
  if (await saveAll()) await saveFile(await make());
}

export function StudentMenu({ student }: { student: Student }) {
  const { t } = useTranslation(['students', 'common']);
  const [filling, setFilling] = useState(false);
  const ownFirst = useLanguages().toSorted(
    (a, b) => Number(b.code === student.language) - Number(a.code === student.language),
  );
  return (
    <>
      <Menu position="bottom-end">
        <Menu.Target>
          <Button variant="subtle" color="gray" rightSection={<ChevronDown />}>
            {t('common:export')}
          </Button>
        </Menu.Target>
        <Menu.Dropdown>
          <Menu.Label>{t('intake.prefilled')}</Menu.Label>
          {ownFirst.map(({ code, name }) => (
            <Menu.Item
              key={code}
              lang={code}
              leftSection={<FileSpreadsheet />}
              onClick={() => save(() => call('students.intake', { student: student.id, language: code }))}
            >
              {name}
            </Menu.Item>
          ))}
          <Menu.Divider />
          <Menu.Item
            leftSection={<Braces />}
            onClick={() => save(() => call('students.jsonResume', { id: student.id }))}
          >
            {t('jsonResume')}
          </Menu.Item>
        </Menu.Dropdown>
      </Menu>
      <Button variant="default" leftSection={<Stamp />} onClick={async () => setFilling(await saveAll())}>
        {t('forms.fill')}
      </Button>
      <PersonalDataMenu
        kind="student"
        id={student.id}
        name={nameOf(student)}
        onErased={() => navigate('students', {}, { replace: true })}
      />
      {filling && <FillForm student={student.id} onClose={() => setFilling(false)} />}
    </>
  );
}
