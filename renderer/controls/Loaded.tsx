import { type ComponentType, createElement, use } from 'react';

type Load<Props> = () => Promise<ComponentType<Props>>;

const loading = new WeakMap<object, Promise<unknown>>();

/** Fetches a component's code. The promise carries its result as React reads it, so what has loaded never suspends. */
export function preload<Props>(load: Load<Props>) {
  if (!loading.has(load)) {
    const promise: Promise<unknown> = load().then(
      (value) => Object.assign(promise, { status: 'fulfilled', value }).value,
    );
    loading.set(load, promise);
  }
  return loading.get(load) as Promise<ComponentType<Props>>;
}

export function Loaded<Props extends object>({ load, props }: { load: Load<Props>; props: Props }) {
  return createElement(use(preload(load)), props);
}
