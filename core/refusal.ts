export type RefusalParams = Record<string, string | number>;

/** A failure as it travels between threads, processes and desks. */
export interface Failure {
  /** `area.cause`. Its text is `errors.cause` in that area's file of each language. */
  code: string;
  params: RefusalParams;
}

/** An expected failure that a person can act on. Any other thrown value is a fault in the program. */
export class Refusal extends Error implements Failure {
  override name = 'Refusal';
  readonly code: string;
  readonly params: RefusalParams;

  constructor(code: `${string}.${string}` | Failure, params: RefusalParams = {}, options?: ErrorOptions) {
    const failure = typeof code === 'string' ? { code, params } : code;
    super(failure.code, options);
    this.code = failure.code;
    this.params = failure.params;
  }
}
