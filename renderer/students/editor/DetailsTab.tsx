import { Group, Select, Stack, Textarea, TextInput, Title } from '@mantine/core';
import { memo, type SetStateAction, useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { Student } from '#core/students/kinds.ts';
import {
  DAY_DETAILS,
  type Detail,
  KIIP_STAGES,
  MAX_LINE,
  nameOf,
  NAMES,
  TOPIK_LEVELS,
} from '#core/students/profile.ts';
import { MAX_TEXT } from '#core/students/sections.ts';
import { ConsentBox } from '../../accounts/ConsentBox.tsx';
import { DayInput } from '../../controls/DayInput.tsx';
import { useLanguage } from '../../controls/language.ts';
import { LanguageSelect } from '../../controls/LanguageSelect.tsx';
import { idOfPlace, useProfile } from './editing.ts';
import { Photo } from './Photo.tsx';
import classes from '../students.module.css';

const PERSON: Detail[] = [...NAMES, 'birthDate', 'nationality', 'language'];

const GROUPS = {
  stay: ['visa', 'visaExpiry', 'school', 'major', 'studentNumber', 'group', 'advisor'],
  korean: ['topikLevel', 'topikDate', 'topikExpiry', 'kiipStage'],
  contact: ['phone', 'email', 'url', 'address'],
  about: ['headline', 'summary'],
} satisfies Record<string, Detail[]>;

/** One line serves a Korean address. These appear only where a JSON Resume filled them. */
const ADDRESS_PARTS: Detail[] = ['city', 'region', 'postalCode', 'countryCode'];
const WIDE: Detail[] = ['address', 'headline', 'summary'];

interface FieldProps {
  detail: Detail;
  value: string;
  error?: string;
  edit(change: SetStateAction<Student>): void;
}

const DetailField = memo(function DetailField({ detail, value, error, edit }: FieldProps) {
  const { t } = useTranslation('students');
  const set = (next: string | null) => edit((student) => ({ ...student, [detail]: next ?? '' }));
  const shared = {
    id: idOfPlace({ in: 'details', key: detail }),
    label: t(`field.${detail}`),
    className: WIDE.includes(detail) ? classes.wide : undefined,
  };
  if (DAY_DETAILS.includes(detail)) return <DayInput {...shared} value={value || null} onChange={set} />;
  if (detail === 'language') return <LanguageSelect {...shared} value={value} onChange={set} />;
  if (detail === 'topikLevel' || detail === 'kiipStage') {
    const grades = (detail === 'topikLevel' ? TOPIK_LEVELS : KIIP_STAGES).map((grade) => ({
      value: grade,
      label: grade,
    }));
    return <Select {...shared} data={[{ value: '', label: t('noGrade') }, ...grades]} value={value} onChange={set} />;
  }
  if (detail === 'summary') {
    return (
      <Textarea
        {...shared}
        autosize
        minRows={3}
        maxLength={MAX_TEXT}
        value={value}
        onChange={(event) => set(event.currentTarget.value)}
      />
    );
  }
  return (
    <TextInput
      {...shared}
      error={error}
      maxLength={MAX_LINE}
      value={value}
      onChange={(event) => set(event.currentTarget.value)}
    />
  );
});

export function DetailsTab({ stored }: { stored: Student }) {
  const { t } = useTranslation('students');
  const [student, edit] = useProfile(stored);
  const staffLanguage = useLanguage().code;
  const [addressParts] = useState(() => (ADDRESS_PARTS.some((detail) => stored[detail]) ? ADDRESS_PARTS : []));
  const fields = (details: readonly Detail[]) => (
    <div className={classes.fields} style={{ flex: 1 }}>
      {details.map((detail) => (
        <DetailField
          key={detail}
          detail={detail}
          value={student[detail]}
          edit={edit}
          error={detail === NAMES[0] && !nameOf(student) ? t('errors.noName') : undefined}
        />
      ))}
    </div>
  );
  return (
    <>
      <Group align="flex-start" wrap="nowrap">
        <Photo student={stored.id} hash={stored.photo} />
        {fields(PERSON)}
      </Group>
      {(Object.keys(GROUPS) as (keyof typeof GROUPS)[]).map((group) => (
        <Stack key={group} component="section" gap={6}>
          <Title order={2}>{t(`group.${group}`)}</Title>
          {fields(group === 'contact' ? [...GROUPS.contact, ...addressParts] : GROUPS[group])}
        </Stack>
      ))}
      <ConsentBox
        key={student.language}
        purpose="student"
        language={student.language || staffLanguage}
        value={student.consent}
        onChange={(consent) => edit((now) => ({ ...now, consent }))}
      />
    </>
  );
}
