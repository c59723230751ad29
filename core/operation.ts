import { z } from 'zod';
import type { Day } from './calendar.ts';
import type { Desk } from './desk.ts';
import type { Host } from './host.ts';
import type { Languages } from './language/languages.ts';
import type { Permission, Person } from './permissions.ts';
import type { Store } from './store/store.ts';
import type { Transaction } from './store/transaction.ts';

/** Reports how far long work has come. It throws once the work is cancelled, so call it often. */
export type Progress = (done: number, total: number) => void;

/** What an operation that needs no desk can use. */
export interface HostContext {
  host: Host;
  languages: Languages;
  /** The instant at which the operation began, and its day in Seoul. */
  now: number;
  today: Day;
  progress: Progress;
}

export interface Context extends HostContext {
  desk: Desk;
  store: Store;
  person: Person;
  /** Whether this person, at this desk, holds a further permission. */
  may: (permission: Permission) => boolean;
  /** One transaction in this person's name. */
  write: <Result>(work: (tx: Transaction) => Result) => Promise<Result>;
}

export interface Operation<Schema extends z.ZodType = z.ZodType, Output = unknown> {
  input: Schema;
  /** Operations open to `anyone` get a `HostContext`, since there may be no desk yet. */
  permission: Permission;
  /** Slow work, which the app runs in a worker thread. */
  background?: boolean;
  /** Recorded before it begins, and run again after a restart if it had not finished. Its input is JSON. */
  resumable?: boolean;
  /** Fields of the input that are paths. The window may pass only those that a person chose in a dialog. */
  paths?: readonly string[];
  run(input: z.output<Schema>, context: Context): Output | Promise<Output>;
}

export const nothing = z.void();

/** A file that a person picked, dropped or named. */
export const file = z.object({ name: z.string(), bytes: z.custom<Uint8Array>((bytes) => bytes instanceof Uint8Array) });
export type NamedFile = z.output<typeof file>;

export const byId = z.object({ id: z.string() });

/** Something that a signed-in person can do at a desk. Input and output cross threads, so both are plain data. */
export function operation<Schema extends z.ZodType, Output>(
  definition: Operation<Schema, Output> & { permission: Exclude<Permission, 'anyone'> },
): Operation<Schema, Output> {
  return definition;
}

/** Something that needs neither a desk nor a person. */
export function standalone<Schema extends z.ZodType, Output>(
  definition: Pick<Operation<Schema>, 'input' | 'background' | 'paths'> & {
    run(input: z.output<Schema>, context: HostContext): Output | Promise<Output>;
  },
): Operation<Schema, Output> {
  return { ...definition, permission: 'anyone' };
}

export type Operations = Record<string, Operation>;

export type InputOf<Of extends Operation> = z.input<Of['input']>;
export type OutputOf<Of extends Operation> = Awaited<ReturnType<Of['run']>>;

/** The input as an argument list, so that one which takes nothing needs none. */
export type ArgsOf<Of extends Operation> = undefined extends InputOf<Of> ? [input?: InputOf<Of>] : [input: InputOf<Of>];

/** A function that calls any operation of a table by name. */
export type Caller<Table extends Operations> = <Name extends keyof Table & string>(
  name: Name,
  ...input: ArgsOf<Table[Name]>
) => Promise<OutputOf<Table[Name]>>;
