// The staff's end of the customer's window.
import { useEffect, useEffectEvent } from 'react';
import type { CustomerReply, CustomerView } from '#core/customer-view.ts';
import { LAST_RESORT } from '#core/language/language.ts';
import { loadLanguage } from './language.ts';
import { call, onNotice } from './operations.ts';
import { signal, useSignal } from './signal.ts';

const WELCOME: CustomerView = { type: 'welcome' };

const language = signal(sessionStorage.getItem('customerLanguage') ?? LAST_RESORT);
const cleared = signal(false);
let view = WELCOME as CustomerView;

function send() {
  const screen = { language: language.get(), view: cleared.get() ? WELCOME : view };
  // It is refused only once the desk has locked, and then the window is blank already.
  call('window.showCustomer', screen).catch((error) => error.code === 'common.signInFirst' || Promise.reject(error));
}
language.subscribe(send);
cleared.subscribe(send);

export function setCustomerLanguage(code: string): void {
  void loadLanguage(code);
  sessionStorage.setItem('customerLanguage', code);
  language.set(code);
}

export const useCustomerLanguage = () => useSignal(language);

/** Blanks the customer's window until it is shown again, or shows it again. */
export const toggleCleared = () => cleared.set(!cleared.get());

export const useCleared = () => useSignal(cleared);

export function swapWindows(): void {
  cleared.set(false);
  send();
  void call('window.swap');
}

onNotice('reply', ({ reply }) => {
  if (reply.type === 'language') setCustomerLanguage(reply.language);
  if (reply.type === 'clear') toggleCleared();
});

/** Shows this on the customer's window for as long as the component lives. Memoise it. */
export function useCustomerView(shown: CustomerView | null | undefined): void {
  useEffect(() => {
    if (!shown) return;
    view = shown;
    send();
    return () => {
      // Deferred, so that going from one view to the next does not flash the welcome between them.
      queueMicrotask(() => {
        if (view !== shown) return;
        view = WELCOME;
        send();
      });
    };
  }, [shown]);
}

export function useCustomerReply(hear: (reply: CustomerReply) => void): void {
  const latest = useEffectEvent(hear);
  useEffect(() => onNotice('reply', ({ reply }) => latest(reply)), []);
}
