import { Result } from "./generated/types.js";
import type { Heap } from "./heap.js";

/** The library refused. The world is still valid. */
export class ThrongError extends Error {
  override readonly name = "ThrongError";
  /** The kind of fault. */
  readonly result: Result;

  constructor(result: Result, message: string) {
    super(message);
    this.result = result;
  }
}

export function check(heap: Heap, result: Result, problem: string | null = null): void {
  if (result === Result.Ok) return;
  const advice = heap.textAt(heap.functions.throng_result_message(result));
  throw new ThrongError(result, problem ? `${problem} (${advice})` : advice);
}
