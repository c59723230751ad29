// The window's typed client for the table of operations.
import { keepPreviousData, QueryClient, useMutation, useQuery, useSuspenseQuery } from '@tanstack/react-query';
import type { CoreOperations } from '#core/areas.ts';
import type { ArgsOf, Caller, InputOf, OutputOf } from '#core/operation.ts';
import { Refusal } from '#core/refusal.ts';
import type { WindowOperations } from '../../main/window-area.ts';
import type { Notice, StaffBridge } from '../../preload/bridge.ts';
import { showFailure } from './notify.tsx';

declare const changgu: StaffBridge;

type Table = CoreOperations & WindowOperations;
export type OperationName = keyof Table;
export type Input<Name extends OperationName> = InputOf<Table[Name]>;
export type Output<Name extends OperationName> = OutputOf<Table[Name]>;

async function send(name: string, input: unknown) {
  const outcome = await changgu.call(name, input);
  if ('failure' in outcome) throw new Refusal(outcome.failure);
  return outcome;
}

/** Calls an operation. It rejects with a `Refusal`; one that nobody catches is shown to the person. */
export const call = (async (name: string, input: unknown) => (await send(name, input)).value) as Caller<Table>;

const listeners = new Set<(notice: Notice) => void>();
changgu.listen((notice) => listeners.forEach((listener) => listener(notice)));

/** Gives a function that stops listening. */
export function onNotice<Type extends Notice['type']>(type: Type, hear: (notice: Notice & { type: Type }) => void) {
  const listener = (notice: Notice) => notice.type === type && hear(notice as Notice & { type: Type });
  listeners.add(listener);
  return () => void listeners.delete(listener);
}

export const queries = new QueryClient({
  defaultOptions: {
    // The desk is on this computer: it is never offline, and it says when an answer has changed.
    queries: { networkMode: 'always', retry: false, staleTime: 60_000, gcTime: 60_000, refetchOnWindowFocus: false },
    mutations: { networkMode: 'always', gcTime: 0 },
  },
});

/** The topics that each cached answer read, under its query's key. */
const reads = new WeakMap<object, string[]>();
const queryOf = (queryKey: readonly unknown[]) => queries.getQueryCache().find({ queryKey });

onNotice('change', ({ topics }) => {
  void queries.invalidateQueries({ predicate: (query) => topics.some((topic) => reads.get(query)?.includes(topic)) });
});

async function answer(queryKey: readonly [name: string, input: unknown]) {
  const missed = new Set<string>();
  const stop = onNotice('change', ({ topics }) => topics.forEach((topic) => missed.add(topic)));
  const outcome = await send(...queryKey).finally(stop);
  const query = queryOf(queryKey);
  if (query) reads.set(query, outcome.reads);
  if (outcome.reads.some((topic) => missed.has(topic))) {
    setTimeout(() => void queries.invalidateQueries({ queryKey, exact: true }, { cancelRefetch: false }));
  }
  return outcome.value ?? null;
}

/** For TanStack Query's own functions, such as `queries.prefetchQuery(queryFor(…))`. */
export function queryFor<Name extends OperationName>(name: Name, ...[input]: ArgsOf<Table[Name]>) {
  const queryKey = [name, input] as const;
  return { queryKey, queryFn: () => answer(queryKey) as Promise<Output<Name>> };
}

/** An operation's answer, kept fresh as the desk changes. It suspends at first, and a failure goes to the `Boundary`. */
export function useAnswer<Name extends OperationName>(name: Name, ...input: ArgsOf<Table[Name]>): Output<Name> {
  return useSuspenseQuery(queryFor(name, ...input)).data;
}

/** For input that changes as one types: it never suspends, and the last answer stays until the next has come. */
export function useLiveAnswer<Name extends OperationName>(
  name: Name,
  input: Input<Name>,
  options: { enabled?: boolean; refetchInterval?: number; gcTime?: number; throwOnError?: boolean } = {},
) {
  const query = queryFor(name, ...([input] as ArgsOf<Table[Name]>));
  return useQuery({ ...query, placeholderData: keepPreviousData, throwOnError: true, ...options });
}

/** An operation that changes something, with `mutate` and `isPending`. A failure is shown unless `onError` takes it. */
export function useCommand<Name extends OperationName>(
  name: Name,
  options: { onSuccess?(output: Output<Name>, input: Input<Name>): unknown; onError?(error: Error): unknown } = {},
) {
  const mutationFn = (input: Input<Name>) => call(name, ...([input] as ArgsOf<Table[Name]>));
  return useMutation({ mutationFn, onError: showFailure, ...options });
}
