// Where the window is. It rests in the address, so Back works and a page that crashed returns to the same place.
import { signal, useSignal } from './signal.ts';

export type Params = Record<string, string | undefined>;

function read(): { screen: string; params: Params } {
  const [screen = '', query] = location.hash.slice(1).split('?');
  return { screen, params: Object.fromEntries(new URLSearchParams(query)) };
}

const route = signal(read());
addEventListener('popstate', () => route.set(read()));

export function addressOf(screen: string, params: Params = {}): string {
  const given = Object.entries(params).filter((entry): entry is [string, string] => entry[1] !== undefined);
  return `#${screen}?${new URLSearchParams(given)}`;
}

export function navigate(screen: string, params?: Params, { replace = false } = {}): void {
  history[replace ? 'replaceState' : 'pushState'](null, '', addressOf(screen, params));
  route.set(read());
}

export const useRoute = () => useSignal(route);
