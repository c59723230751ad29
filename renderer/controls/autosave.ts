// Typing saves itself.
import { useSuspenseQuery } from '@tanstack/react-query';
import { type SetStateAction, useEffect, useState } from 'react';
import { Refusal } from '#core/refusal.ts';
import { showFailure } from './notify.tsx';
import { call, type Output, queries, queryFor } from './operations.ts';
import { signal, useSignal } from './signal.ts';

const PAUSE_MS = 400;
/** The most that a crash can take from someone who types without a pause. */
const LONGEST_UNSAVED_MS = 2000;
const RETRY_MS = 3000;

/** Failures that pass with no change to what was typed. */
const PASSING = ['common.diskFull', 'common.diskFailed', 'common.busy', 'common.signInFirst'];

export type SaveState = 'saved' | 'saving' | 'failed';

/** `base` is what the person had before these edits, so that only what they changed need be stored. */
type Save<Value> = (value: Value, base: Value) => Promise<unknown>;

const signedIn = () => queries.getQueryData<Output<'desk.session'>>(queryFor('desk.session').queryKey)?.person?.id;

const unsaved = new Set<{ typist?: string; flush(): Promise<boolean> }>();

/** Typing whose form went away before it could be saved, by typist and record. The form gets it back. */
const kept = new Map<string, unknown>();

const flushEach = async (forms: { flush(): Promise<boolean> }[]) =>
  (await Promise.all(forms.map((each) => each.flush()))).every(Boolean);

/** Saves all typing of the person who is signed in. False if some could not be saved. */
export const saveAll = () => flushEach([...unsaved].filter(({ typist }) => typist === signedIn()));

// Closing the window waits for the last keystrokes. If they cannot be saved it stays open, once, with the reason shown.
let warned = false;
addEventListener('beforeunload', (event) => {
  if (unsaved.size === 0 || warned) return;
  event.preventDefault();
  void flushEach([...unsaved]).then((saved) => (saved ? close() : (warned = true)));
});

let composing = false;
addEventListener('compositionstart', () => (composing = true), true);
// A field that is removed in the middle of a syllable never ends its composition.
for (const type of ['compositionend', 'focusin']) addEventListener(type, () => (composing = false), true);

class Editing<Value> {
  readonly shown;
  readonly typist = signedIn();
  readonly #place?: string;
  #save: Save<Value>;
  #base: Value;
  #stored: Value;
  #timer?: number;
  #dueAt = Infinity;
  #isOpen = true;
  #saving = Promise.resolve(true);

  constructor(stored: Value, save: Save<Value>, place?: string) {
    this.shown = signal<{ value: Value; state: SaveState }>({ value: stored, state: 'saved' });
    this.#base = this.#stored = stored;
    this.#save = save;
    this.#place = place;
  }

  get #isSaved() {
    return this.shown.get().state === 'saved';
  }

  /** What is stored replaces what is shown, unless that would take something from under the person's hands. */
  follow(stored: Value, save: Save<Value>) {
    this.#save = save;
    if (stored === this.#stored) return;
    this.#stored = stored;
    if (!this.#isSaved || composing) return;
    this.#base = stored;
    this.shown.set({ value: stored, state: 'saved' });
  }

  readonly edit = (change: SetStateAction<Value>) => {
    const value = change instanceof Function ? change(this.shown.get().value) : change;
    this.shown.set({ value, state: 'saving' });
    unsaved.add(this);
    warned = false;
    this.#dueAt = Math.min(this.#dueAt, performance.now() + LONGEST_UNSAVED_MS);
    this.#after(Math.min(PAUSE_MS, this.#dueAt - performance.now()), this.flush);
  };

  readonly flush = () => this.#saveAndTell(showFailure);

  #after(delay: number, work: () => unknown) {
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(work, delay);
  }

  #saveAndTell(tell?: (error: unknown) => void) {
    return (this.#saving = this.#saving.then(() => this.#store()).catch((error) => this.#fail(error, tell)));
  }

  async #store(): Promise<boolean> {
    if (this.#isSaved) return true;
    // One person's typing is never saved in another's name.
    if (this.typist !== signedIn()) throw new Refusal('common.signInFirst');
    const { value } = this.shown.get();
    this.#dueAt = Infinity;
    await this.#save(value, this.#base);
    this.#base = value;
    if (this.shown.get().value === value) {
      unsaved.delete(this);
      if (this.#place && kept.get(this.#place) === this) kept.delete(this.#place);
      this.shown.set({ value, state: 'saved' });
    }
    return true;
  }

  #fail(error: unknown, tell?: (error: unknown) => void): false {
    tell?.(error);
    this.shown.set({ ...this.shown.get(), state: 'failed' });
    if (error instanceof Refusal && PASSING.includes(error.code)) this.#after(RETRY_MS, () => this.#saveAndTell());
    // Only its form can mend it, so until that is open again it holds nothing up.
    else if (!this.#isOpen) unsaved.delete(this);
    return false;
  }

  /** Its form has appeared. Gives what to do when the form goes away. */
  open() {
    this.#isOpen = true;
    if (!this.#isSaved) this.edit((value) => value);
    return () => {
      this.#isOpen = false;
      if (this.#isSaved) return;
      if (this.#place) kept.set(this.#place, this);
      void this.#saveAndTell(this.typist === signedIn() ? showFailure : undefined);
    };
  }
}

/**
 * A stored value that can be edited like state. Edits are saved after a pause, and when the form goes away. Changes
 * from elsewhere appear while nothing is unsaved. Give the component a `key` for each record. Typing that could not be
 * saved comes back when the same person opens a form of the same `name`, which is the record's id unless given.
 */
export function useAutosave<Value>(stored: Value, save: Save<Value>, name = (stored as { id?: string } | null)?.id) {
  const [editing] = useState(() => {
    const place = name && `${signedIn()} ${name}`;
    return (kept.get(place ?? '') as Editing<Value> | undefined) ?? new Editing(stored, save, place);
  });
  useEffect(() => editing.follow(stored, save));
  useEffect(() => editing.open(), [editing]);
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
  const save = (value: Value | null) => {
    queries.setQueryData(queryKey, value);
    return call('desk.saveDraft', { name, json: value === null ? undefined : JSON.stringify(value) });
  };
  const [draft, edit] = useAutosave(stored, save, `draft ${name}`);
  const [blank] = useState(initial);
  const set = (change: Value | null | ((current: Value) => Value)) =>
    edit((current) => (change instanceof Function ? change(current ?? blank) : change));
  return [draft ?? blank, set] as const;
}
