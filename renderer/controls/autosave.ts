// Typing saves itself.
import { useSuspenseQuery } from '@tanstack/react-query';
import { type SetStateAction, useEffect, useState } from 'react';
import { showFailure } from './notify.tsx';
import { call, queries } from './operations.ts';
import { signal, useSignal } from './signal.ts';

const PAUSE_MS = 400;

export type SaveState = 'saved' | 'saving' | 'failed';

/** `base` is what the person had before these edits, so that only what they changed need be stored. */
type Save<Value> = (value: Value, base: Value) => Promise<unknown>;

const unsaved = new Set<{ flush(): Promise<boolean> }>();

/** Saves all typing now. False if some could not be saved. */
export async function saveAll(): Promise<boolean> {
  return (await Promise.all([...unsaved].map((each) => each.flush()))).every(Boolean);
}

// Closing the window waits for the last keystrokes. If they cannot be saved it stays open, once, with the reason shown.
let warned = false;
addEventListener('beforeunload', (event) => {
  if (unsaved.size === 0 || warned) return;
  event.preventDefault();
  void saveAll().then((saved) => (saved ? close() : (warned = true)));
});

let composing = false;
addEventListener('compositionstart', () => (composing = true), true);
addEventListener('compositionend', () => (composing = false), true);

class Editing<Value> {
  readonly shown;
  #save: Save<Value>;
  #base: Value;
  #stored: Value;
  #timer?: number;
  #saving = Promise.resolve(true);

  constructor(stored: Value, save: Save<Value>) {
    this.shown = signal<{ value: Value; state: SaveState }>({ value: stored, state: 'saved' });
    this.#base = this.#stored = stored;
    this.#save = save;
  }

  /** What is stored replaces what is shown, unless that would take something from under the person's hands. */
  follow(stored: Value, save: Save<Value>) {
    this.#save = save;
    if (stored === this.#stored) return;
    this.#stored = stored;
    if (unsaved.has(this) || composing) return;
    this.#base = stored;
    this.shown.set({ value: stored, state: 'saved' });
  }

  readonly edit = (change: SetStateAction<Value>) => {
    const value = change instanceof Function ? change(this.shown.get().value) : change;
    this.shown.set({ value, state: 'saving' });
    unsaved.add(this);
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(this.flush, PAUSE_MS);
  };

  readonly flush = () => (this.#saving = this.#saving.then(() => this.#store()));

  async #store(): Promise<boolean> {
    if (!unsaved.has(this)) return true;
    const { value } = this.shown.get();
    try {
      await this.#save(value, this.#base);
    } catch (error) {
      showFailure(error);
      this.shown.set({ ...this.shown.get(), state: 'failed' });
      return false;
    }
    this.#base = value;
    if (this.shown.get().value === value) {
      unsaved.delete(this);
      this.shown.set({ value, state: 'saved' });
    }
    return true;
  }

  /** Saves what is left as its form goes away. */
  async leave() {
    await this.flush();
    unsaved.delete(this);
  }
}

/**
 * A stored value that can be edited like state. Edits are saved after a pause, and when the form goes away. Changes
 * from elsewhere appear while nothing is unsaved. Give the component a `key` for each record.
 */
export function useAutosave<Value>(stored: Value, save: Save<Value>) {
  const [editing] = useState(() => new Editing(stored, save));
  useEffect(() => editing.follow(stored, save));
  useEffect(() => () => void editing.leave(), [editing]);
  const { value, state } = useSignal(editing.shown);
  return [value, editing.edit, { state, flush: editing.flush }] as const;
}

/** Like `useState`, for a form that is no record yet: it outlasts a crash and the lock screen. `null` discards it. */
export function useDraft<Value>(name: string, initial: Value) {
  const queryKey = ['draft', name];
  const { data } = useSuspenseQuery({
    queryKey,
    queryFn: async (): Promise<Value | null> => JSON.parse((await call('desk.draft', { name })) ?? 'null'),
    staleTime: Infinity,
  });
  const [stored] = useState(data);
  const [draft, edit] = useAutosave(stored, (value) => {
    queries.setQueryData(queryKey, value);
    return call('desk.saveDraft', { name, json: value === null ? undefined : JSON.stringify(value) });
  });
  const [blank] = useState(initial);
  const set = (change: Value | null | ((current: Value) => Value)) =>
    edit((current) => (change instanceof Function ? change(current ?? blank) : change));
  return [draft ?? blank, set] as const;
}
