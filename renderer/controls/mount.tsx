import '@mantine/core/styles.css';
import './fonts.css';
import './global.css';
import { MantineProvider, mergeThemeOverrides } from '@mantine/core';
import { type ReactNode, useMemo } from 'react';
import { createRoot } from 'react-dom/client';
import { I18nextProvider, useTranslation } from 'react-i18next';
import { texts } from './language.ts';
import { cssVariables, theme } from './theme.ts';

function Themed({ children }: { children: ReactNode }) {
  const close = useTranslation().t('close');
  const labelled = useMemo(
    () => mergeThemeOverrides(theme, { components: { CloseButton: { defaultProps: { 'aria-label': close } } } }),
    [close],
  );
  return (
    <MantineProvider theme={labelled} cssVariablesResolver={cssVariables} defaultColorScheme="auto">
      {children}
    </MantineProvider>
  );
}

/** Draws a window's content, with what both windows have in common. */
export function mount(content: ReactNode): void {
  // A key pressed while a syllable is being composed belongs to the input method: no form or shortcut hears it.
  addEventListener('keydown', (event) => event.isComposing && event.stopImmediatePropagation(), { capture: true });

  createRoot(document.getElementById('root') as HTMLElement).render(
    <I18nextProvider i18n={texts}>
      <Themed>{content}</Themed>
    </I18nextProvider>,
  );
}
