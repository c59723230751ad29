import { Checkbox, Group, Select, Stack, TextInput, Title } from '@mantine/core';
import { useTranslation } from 'react-i18next';
import {
  type Application,
  DOCUMENT_LANGUAGES,
  orderOf,
  STATUSES,
  TEMPLATES,
  usualLanguageOf,
} from '#core/students/application.ts';
import type { StudentApplication } from '#core/students/kinds.ts';
import { MAX_LINE } from '#core/students/profile.ts';
import { DayInput } from '../../controls/DayInput.tsx';
import { languageOf } from '../../controls/language.ts';
import { idOfPlace, moved, useApplication } from './editing.ts';
import { RowActions } from './RowActions.tsx';
import classes from '../students.module.css';

export function ApplicationTab({ stored }: { stored: StudentApplication }) {
  const { t } = useTranslation(['students', 'common']);
  const [application, edit] = useApplication(stored);
  const set = (changes: Partial<Application>) => edit((now) => ({ ...now, ...changes }));
  const order = orderOf(application);
  return (
    <>
      <div className={classes.fields}>
        {(['recipient', 'position'] as const).map((key) => (
          <TextInput
            key={key}
            id={idOfPlace({ in: 'application', key })}
            label={t(`application.${key}`)}
            maxLength={MAX_LINE}
            value={application[key]}
            onChange={(event) => set({ [key]: event.currentTarget.value })}
          />
        ))}
        <Select
          label={t('common:status')}
          data={STATUSES.map((value) => ({ value, label: t(`status.${value}`) }))}
          value={application.status}
          onChange={(status) => status && set({ status })}
        />
        <Select
          label={t('application.template')}
          data={TEMPLATES.map((value) => ({ value, label: t(`template.${value}`) }))}
          value={application.template}
          onChange={(template) => template && set({ template, language: usualLanguageOf(template) })}
        />
        <Select
          label={t('application.language')}
          data={DOCUMENT_LANGUAGES.map((value) => ({ value, label: languageOf(value).name }))}
          value={application.language}
          onChange={(language) => language && set({ language })}
        />
        <DayInput
          id={idOfPlace({ in: 'application', key: 'signedOn' })}
          label={t('application.signedOn')}
          value={application.signedOn || null}
          onChange={(day) => set({ signedOn: day ?? '' })}
        />
      </div>
      <Stack component="section" gap={2}>
        <Title order={2} mb={4}>
          {t('application.sections')}
        </Title>
        {order.map((block, index) => (
          <Group key={block} wrap="nowrap">
            <Checkbox
              label={t(`section.${block}`)}
              checked={!application.hidden.includes(block)}
              onChange={({ currentTarget }) =>
                set({
                  hidden: currentTarget.checked
                    ? application.hidden.filter((each) => each !== block)
                    : [...application.hidden, block],
                })
              }
            />
            <RowActions
              name={t(`section.${block}`)}
              first={index === 0}
              last={index === order.length - 1}
              onMove={(by) => set({ order: moved(order, index, by) })}
            />
          </Group>
        ))}
      </Stack>
    </>
  );
}
