import { type HotkeyItem, useHotkeys } from '@mantine/hooks';
import { useEffect } from 'react';
import { swapWindows, toggleCleared } from '../controls/customer.ts';
import { onNotice } from '../controls/operations.ts';
import { navigate } from '../controls/route.ts';
import { signal, useSignal } from '../controls/signal.ts';
// Not lazily: what is typed while it loaded would go to the screen beneath, and could answer for a customer.
import { Palette } from './Palette.tsx';

export const paletteOpen = signal(false);

/** What the menu and the keys do anywhere in the app. */
const ACTIONS = {
  find: ['mod+K', () => paletteOpen.set(true)],
  settings: ['mod+Comma', () => navigate('preferences')],
  help: ['F1', () => navigate('help')],
  swap: ['F2', swapWindows],
  clear: ['F4', toggleCleared],
  back: ['alt+ArrowLeft', () => history.back()],
  forward: ['alt+ArrowRight', () => history.forward()],
} as const;

// By position, since a Korean or Russian layout gives other letters.
const HOTKEYS = Object.values(ACTIONS).map(([keys, act]): HotkeyItem => [
  keys,
  act,
  { usePhysicalKeys: true, preventDefault: true },
]);

export function Shortcuts() {
  useHotkeys(HOTKEYS, [], true);
  useEffect(() => onNotice('menu', ({ action }) => action !== 'lock' && ACTIONS[action][1]()), []);
  return useSignal(paletteOpen) && <Palette onClose={() => paletteOpen.set(false)} />;
}
