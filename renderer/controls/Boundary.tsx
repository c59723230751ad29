import { Button, Center, Loader } from '@mantine/core';
import { QueryErrorResetBoundary } from '@tanstack/react-query';
import { TriangleAlert } from 'lucide-react';
import { Component, type ReactNode, Suspense, useEffect, useReducer } from 'react';
import { useTranslation } from 'react-i18next';
import { Refusal } from '#core/refusal.ts';
import { EmptyState } from './EmptyState.tsx';
import { texts } from './language.ts';
import { describe } from './notify.tsx';
import classes from './controls.module.css';

/** It appears only after a moment, so that quick answers do not flicker. */
export function Loading() {
  return (
    <Center className={classes.loading} role="status" aria-busy aria-label={useTranslation().t('loading')}>
      <Loader size="sm" color="gray" />
    </Center>
  );
}

interface Props {
  children: ReactNode;
  fallback?: ReactNode;
  /** An error is forgotten when this changes. */
  resetOn?: unknown;
}

const HELD_BACK_MS = 300;

function Retrying({ retry }: { retry(): void }) {
  useEffect(() => {
    const timer = setInterval(retry, 8);
    const end = setTimeout(() => clearInterval(timer), HELD_BACK_MS);
    return () => [timer, end].forEach(clearTimeout);
  }, [retry]);
  return null;
}

/** Once React has shown a fallback it holds the content back for 300 ms, unless it is drawn again. Ours comes sooner. */
function Prompt({ children, fallback }: Props) {
  const [, retry] = useReducer((tries: number) => tries + 1, 0);
  const waiting = (
    <>
      {fallback}
      <Retrying retry={retry} />
    </>
  );
  return <Suspense fallback={waiting}>{children}</Suspense>;
}

class Catcher extends Component<Props & { onRetry(): void }, { error?: unknown }> {
  override state: { error?: unknown } = {};

  static getDerivedStateFromError(error: unknown) {
    return { error };
  }

  override componentDidCatch(error: unknown) {
    if (!(error instanceof Refusal)) reportError(error);
  }

  override componentDidUpdate(before: Props, was: { error?: unknown }) {
    if (was.error !== undefined && before.resetOn !== this.props.resetOn) this.retry();
  }

  readonly retry = () => {
    this.props.onRetry();
    this.setState({ error: undefined });
  };

  override render() {
    if (this.state.error === undefined) return this.props.children;
    return (
      <EmptyState icon={TriangleAlert} title={texts.t('couldNotShow')} hint={describe(this.state.error)}>
        <Button variant="default" onClick={this.retry}>
          {texts.t('retry')}
        </Button>
      </EmptyState>
    );
  }
}

/** The loading and error states of whatever is inside. Every screen has one; add more round a pane or a dialog. */
export function Boundary({ children, fallback = <Loading />, resetOn }: Props) {
  return (
    <QueryErrorResetBoundary>
      {({ reset }) => (
        <Catcher onRetry={reset} resetOn={resetOn}>
          <Prompt fallback={fallback}>{children}</Prompt>
        </Catcher>
      )}
    </QueryErrorResetBoundary>
  );
}
