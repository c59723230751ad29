/** A value that belongs to this desk and is never synced. */
export interface Setting<Value> {
  name: string;
  /** Its value until one is set. */
  initial: Value;
  sealed: boolean;
}

export function setting<Value>(name: string, initial: Value, { sealed = false } = {}): Setting<Value> {
  return { name, initial, sealed };
}
