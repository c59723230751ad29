// Single keys that move a consultation along. They stand back while someone types or a dialog is open.
import { useWindowEvent } from '@mantine/hooks';

const FIELDS = 'input:not([type=checkbox], [type=radio]), textarea, select, [role=listbox], [role=menu]';

interface Keys {
  /** Keys 1 to 9, counted from 0. */
  digit?(index: number): void;
  /** Enter where no control has a use for it, and Ctrl+Enter anywhere. */
  enter?(): void;
  /** By the key's position, such as `KeyN`: a Korean or Russian layout gives other letters. */
  codes?: Record<string, () => void>;
  /** These are the open dialog's own keys. */
  inDialog?: boolean;
}

export function useKeys({ digit, enter, codes, inDialog = false }: Keys): void {
  useWindowEvent('keydown', (event) => {
    // A held key must not answer one question after another.
    if (event.repeat || event.defaultPrevented || event.altKey || event.shiftKey) return;
    if (inDialog !== (document.querySelector('[role=dialog][aria-modal]') !== null)) return;

    const within = (selector: string) => (event.target as Element).closest(selector) !== null;
    const plain = !event.ctrlKey && !event.metaKey;
    let act: (() => void) | undefined;
    if (event.key === 'Enter') act = plain && within(`${FIELDS}, button, a, [role=grid]`) ? undefined : enter;
    else if (!plain || within(FIELDS)) act = undefined;
    else if (/^[1-9]$/.test(event.key)) act = digit && (() => digit(Number(event.key) - 1));
    else act = codes?.[event.code];

    if (act) event.preventDefault();
    act?.();
  });
}
