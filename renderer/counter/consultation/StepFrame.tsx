import { Button, Kbd, Text } from '@mantine/core';
import { CornerDownLeft } from 'lucide-react';
import { type ReactNode, useEffect, useRef } from 'react';
import { useTranslation } from 'react-i18next';
import { useKeys } from '../keys.ts';
import classes from '../counter.module.css';

interface Props {
  hint?: string;
  /** Beside the main button. */
  actions?: ReactNode;
  nextLabel?: string;
  /** Without it the step cannot be left forwards yet. */
  onNext: (() => void) | undefined;
  busy?: boolean;
  children: ReactNode;
}

export function StepFrame({ hint, actions, nextLabel, onNext, busy, children }: Props) {
  const { t } = useTranslation();
  const body = useRef<HTMLDivElement>(null);
  useEffect(() => body.current?.focus(), []);
  useKeys({ enter: busy ? undefined : onNext });
  return (
    <>
      <div ref={body} className={classes.step} tabIndex={0}>
        {children}
      </div>
      <div className={classes.foot}>
        <Text size="xs" c="dimmed" flex={1}>
          {hint}
        </Text>
        {actions}
        <Button disabled={!onNext} loading={busy} rightSection={<CornerDownLeft />} onClick={onNext}>
          {nextLabel ?? t('next')}
        </Button>
      </div>
    </>
  );
}

interface AnswersProps {
  /** `theirs` is the same answer in the customer's language. */
  answers: { label: string; lang?: string; theirs?: string; chosen?: boolean }[];
  language?: string;
  inDialog?: boolean;
  onAnswer(index: number): void;
}

/** The numbers are those on the customer's window: they point, and staff press the key. */
export function NumberedAnswers({ answers, language, inDialog, onAnswer }: AnswersProps) {
  useKeys({ inDialog, digit: (index) => index < answers.length && onAnswer(index) });
  return (
    <div className={classes.answers}>
      {answers.map(({ label, lang, theirs, chosen = false }, index) => (
        <button
          key={label}
          type="button"
          className={classes.choice}
          aria-pressed={chosen}
          onClick={() => onAnswer(index)}
        >
          <Kbd>{index + 1}</Kbd>
          <span lang={lang}>
            {label}
            {theirs && theirs !== label && <small lang={language}>{theirs}</small>}
          </span>
        </button>
      ))}
    </div>
  );
}
