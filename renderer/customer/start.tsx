import { Flex } from '@mantine/core';
import { useHotkeys } from '@mantine/hooks';
import { type ComponentType, createElement, Suspense } from 'react';
import type { CustomerView } from '#core/customer-view.ts';
import { speak } from '../controls/language.ts';
import { mount } from '../controls/mount.tsx';
import { signal, useSignal } from '../controls/signal.ts';
import { bridge, reply } from './views.ts';

const VIEWS: Record<CustomerView['type'], ComponentType<{ view: CustomerView }>> = Object.assign(
  {},
  ...Object.values(import.meta.glob('../*/customer-views.ts', { eager: true, import: 'default' })),
);

const shown = signal<CustomerView>({ type: 'welcome' });

function CustomerWindow() {
  const view = useSignal(shown);
  const swap = () => reply({ type: 'swap' });
  useHotkeys([
    ['F2', swap],
    ['Escape', swap],
    ['F4', () => reply({ type: 'clear' })],
  ]);
  return (
    <Flex component="main" direction="column" h="100%" style={{ overflow: 'auto' }} data-view={view.type}>
      <Suspense>{createElement(VIEWS[view.type], { view })}</Suspense>
    </Flex>
  );
}

const firstLanguage = Promise.withResolvers<void>();
let spoken: string | undefined;
bridge.watch(({ language, view }) => {
  shown.set(view);
  if (language !== spoken) void speak((spoken = language)).then(firstLanguage.resolve);
});
await firstLanguage.promise;
mount(<CustomerWindow />);
