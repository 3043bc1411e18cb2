import type { Functions } from "./generated/raw.js";

interface Exports extends Functions {
  memory: WebAssembly.Memory;
  __indirect_function_table: WebAssembly.Table;
  _initialize(): void;
  calloc(count: number, size: number): number;
  free(at: number): void;
}

/** One instance of the module: its functions, its memory, and blocks of it that last for one call. */
export class Heap {
  readonly functions: Exports;
  #bytes = new Uint8Array(0);
  #view = new DataView(this.#bytes.buffer);
  readonly #blocks: number[] = [];

  constructor(instance: WebAssembly.Instance) {
    this.functions = instance.exports as unknown as Exports;
    this.functions._initialize();
  }

  /** The memory. Ask again after any call or allocation: growth empties the old array. */
  get bytes(): Uint8Array<ArrayBuffer> {
    if (this.#bytes.length === 0) {
      this.#bytes = new Uint8Array(this.functions.memory.buffer);
      this.#view = new DataView(this.#bytes.buffer);
    }
    return this.#bytes;
  }

  /** The same, for numbers. */
  get view(): DataView {
    void this.bytes;
    return this.#view;
  }

  /** Zeroed bytes, until they are given to `free`. */
  allocateLasting(size: number): number {
    const at = size < 2 ** 32 ? this.functions.calloc(1, Math.max(size, 1)) >>> 0 : 0;
    if (at === 0) throw new RangeError(`WebAssembly has no room for ${size} more bytes`);
    return at;
  }

  /** Zeroed bytes, until the present `scope` ends. */
  allocate(size: number): number {
    const at = this.allocateLasting(size);
    this.#blocks.push(at);
    return at;
  }

  /** A copy of some bytes, until the present `scope` ends. */
  copyIn(source: ArrayBufferView): number {
    if (!ArrayBuffer.isView(source)) throw new TypeError("expected a Uint8Array");
    const at = this.allocate(source.byteLength);
    this.bytes.set(new Uint8Array(source.buffer, source.byteOffset, source.byteLength), at);
    return at;
  }

  copyOut(at: number, size: number): Uint8Array<ArrayBuffer> {
    return this.bytes.slice(at, at + size);
  }

  textAt(at: number): string {
    return new TextDecoder().decode(this.bytes.subarray(at, this.bytes.indexOf(0, at)));
  }

  /** Runs some work, and then frees what it allocated. */
  scope<T>(work: () => T): T {
    const kept = this.#blocks.length;
    try {
      return work();
    } finally {
      for (const at of this.#blocks.splice(kept)) this.functions.free(at);
    }
  }
}
