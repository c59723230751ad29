import { Anchor, Text } from '@mantine/core';
import { useTranslation } from 'react-i18next';
import { describePlace, type Finding, type Place } from '#core/students/check.ts';
import { useWords } from '../words.ts';
import classes from '../students.module.css';

/** Each links to the field where it can be put right. */
export function Findings({ findings, onGo, full }: { findings: Finding[]; onGo(place: Place): void; full?: boolean }) {
  const { t } = useTranslation('students');
  const words = useWords();
  return (
    <ul className={classes.findings} style={full ? { maxHeight: 'none' } : undefined}>
      {findings.map(({ place, problem, ...params }, index) => (
        <Text key={index} component="li" size="sm" py={2}>
          <Anchor component="button" inherit ta="start" onClick={() => onGo(place)}>
            {describePlace(place, words)}
          </Anchor>{' '}
          {t(`check.${problem}`, { replace: params })}
        </Text>
      ))}
    </ul>
  );
}
