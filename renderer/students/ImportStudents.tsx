import { Badge, Checkbox, Group, Select, Stack, Table, Text, Title } from '@mantine/core';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { columnName, type SheetAnswers, type SheetSource } from '#core/sheets/sheet.ts';
import { CLASS_FIELDS, type ClassField } from '#core/students/exchange/columns.ts';
import type { Difference } from '#core/students/exchange/plan.ts';
import { call, type Output } from '../controls/operations.ts';
import { ImportDialog } from '../sheets/ImportDialog.tsx';
import { useWords } from './words.ts';
import classes from './students.module.css';

type Preview = Output<'students.previewImport'>;

const COLORS = { added: 'green', updated: 'blue', unchanged: 'gray', repeated: 'orange' };
const LEFT_OUT = 'leftOut';

interface MappingProps {
  columns: NonNullable<Preview['columns']>;
  mapping: SheetAnswers['mapping'];
  onAnswer(answers: SheetAnswers): void;
}

/** One choice for each of the sheet's own columns, so that it is plain which are being left out. */
function ColumnMapping({ columns: { headings, positions }, mapping, onAnswer }: MappingProps) {
  const { t } = useTranslation('students');
  const choices = [
    { value: LEFT_OUT, label: t('import.leftOut') },
    ...CLASS_FIELDS.map((value) => ({ value, label: t(`field.${value}`) })),
  ];
  const fieldAt = (column: number): ClassField | undefined => CLASS_FIELDS.find((field) => positions[field] === column);

  function map(column: number, field: string | null) {
    const before = fieldAt(column);
    onAnswer({
      mapping: {
        ...mapping,
        ...(before && { [before]: null }),
        ...(field && field !== LEFT_OUT && { [field]: column }),
      },
    });
  }

  return (
    <Stack component="section" gap={4}>
      <Title order={3}>{t('import.columns')}</Title>
      <div className={classes.fields}>
        {headings.map(
          (heading, column) =>
            heading && (
              <Select
                key={column}
                size="xs"
                label={`${columnName(column)} · ${heading.slice(0, 40)}`}
                variant={fieldAt(column) ? 'default' : 'filled'}
                data={choices}
                value={fieldAt(column) ?? LEFT_OUT}
                comboboxProps={{ keepMounted: false }}
                onChange={(field) => map(column, field)}
              />
            ),
        )}
      </div>
    </Stack>
  );
}

function Change({ field, before, after }: Difference) {
  const words = useWords();
  const lines = (text: string, others: string) =>
    text.split('\n').filter((line) => line && !others.split('\n').includes(line));
  const Line = before.length + after.length > 60 ? 'div' : 'span';
  return (
    <div>
      <b>{{ ...words.field, ...words.section }[field]}</b>{' '}
      {lines(before, after).map((line, index) => (
        <Line key={index}>
          <Text component="del" td="line-through" inherit c="dimmed">
            {line}
          </Text>{' '}
        </Line>
      ))}
      {lines(after, before).map((line, index) => (
        <Line key={index}>{line}</Line>
      ))}
    </div>
  );
}

function Changes({
  preview,
  separate,
  onSeparate,
}: {
  preview: Preview;
  separate: number[];
  onSeparate(rows: number[]): void;
}) {
  const { t } = useTranslation('students');
  return (
    <Stack gap="xs">
      <Group gap="xs">
        {(Object.keys(COLORS) as (keyof typeof COLORS)[]).map(
          (outcome) =>
            preview.counts[outcome] > 0 && (
              <Badge key={outcome} size="lg" color={COLORS[outcome]}>
                {t(`import.${outcome}`)} {preview.counts[outcome]}
              </Badge>
            ),
        )}
      </Group>
      <Table verticalSpacing={6}>
        <Table.Tbody>
          {preview.rows.map(({ id, names, facts, outcome, repeated, doubts, differences }) => (
            <Table.Tr key={id}>
              <Table.Td w={130}>
                <Badge color={COLORS[outcome]}>{t(`import.${outcome}`)}</Badge>
                {repeated && <Badge color={COLORS.repeated}>{t('import.repeated')}</Badge>}
              </Table.Td>
              <Table.Td w={280}>{names.join(' · ')}</Table.Td>
              <Table.Td>
                {differences.length > 0 ? (
                  differences.map((each) => <Change key={each.field} {...each} />)
                ) : (
                  <Text inherit c="dimmed">
                    {facts.join(' · ')}
                  </Text>
                )}
                {doubts.length > 0 && (
                  <Checkbox
                    size="xs"
                    mt={4}
                    label={t('import.separate')}
                    checked={doubts.every((row) => separate.includes(row))}
                    onChange={({ currentTarget }) =>
                      onSeparate(
                        currentTarget.checked
                          ? [...separate, ...doubts]
                          : separate.filter((row) => !doubts.includes(row)),
                      )
                    }
                  />
                )}
              </Table.Td>
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
      {preview.unlisted > 0 && (
        <Text size="sm" c="dimmed">
          {t('import.unlisted', { n: preview.unlisted })}
        </Text>
      )}
    </Stack>
  );
}

interface Props {
  initial?: SheetSource;
  onImported(imported: Output<'students.import'>): void;
  onClose(): void;
}

export function ImportStudents({ initial, onImported, onClose }: Props) {
  const { t } = useTranslation('students');
  // Places in one file mean nothing in the next.
  const [namesakes, setNamesakes] = useState<{ of?: SheetSource['content']; rows: number[] }>({ rows: [] });
  const separateIn = ({ content }: SheetSource) => (content === namesakes.of ? namesakes.rows : []);
  return (
    <ImportDialog
      title={t('import.title')}
      hint={t('import.hint')}
      initial={initial}
      dependsOn={namesakes.rows}
      preview={(source) => call('students.previewImport', { ...source, separate: separateIn(source) })}
      apply={async (source) => onImported(await call('students.import', { ...source, separate: separateIn(source) }))}
      onClose={onClose}
    >
      {(preview, answer, source) => (
        <>
          {preview.columns && <ColumnMapping columns={preview.columns} mapping={source.mapping} onAnswer={answer} />}
          <Changes
            preview={preview}
            separate={separateIn(source)}
            onSeparate={(rows) => setNamesakes({ of: source.content, rows })}
          />
        </>
      )}
    </ImportDialog>
  );
}
