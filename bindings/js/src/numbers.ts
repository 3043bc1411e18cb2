// Codecs for C's numbers. A value that does not fit is refused, where a DataView would wrap it round.
import type { Codec, TypedArrayType } from "./codec.js";

export interface NumberCodec<T> extends Codec<T> {
  readonly array: TypedArrayType;
  /** The value that a function gave, which WebAssembly always takes for signed. */
  returned(value: number | bigint): T;
}

type Kind = "Int8" | "Uint8" | "Int16" | "Uint16" | "Int32" | "Uint32" | "Float32" | "Float64";

function ordinary(kind: Kind): NumberCodec<number> {
  const array = globalThis[`${kind}Array`];
  const [get, set] = [DataView.prototype[`get${kind}`], DataView.prototype[`set${kind}`]];
  const stored = new array(1);
  const returned = (value: number | bigint) => {
    stored[0] = Number(value);
    return stored[0];
  };
  return {
    size: array.BYTES_PER_ELEMENT,
    array,
    returned,
    read: (heap, at) => get.call(heap.view, at, true),
    write(heap, at, value) {
      if (typeof value !== "number") throw new TypeError(`expected a number, not ${String(value)}`);
      if (!kind.startsWith("Float") && returned(value) !== value) throw new RangeError(`${value} is no ${kind}`);
      set.call(heap.view, at, value, true);
    },
  };
}

function big(signed: boolean): NumberCodec<bigint> {
  const returned = (value: number | bigint) => BigInt[signed ? "asIntN" : "asUintN"](64, BigInt(value));
  return {
    size: 8,
    array: signed ? BigInt64Array : BigUint64Array,
    returned,
    read: (heap, at) => returned(heap.view.getBigUint64(at, true)),
    write(heap, at, given) {
      const value = BigInt(given as bigint);
      if (returned(value) !== value) throw new RangeError(`${value} does not fit in 64 bits`);
      heap.view.setBigUint64(at, value, true);
    },
  };
}

export const i8 = ordinary("Int8");
export const u8 = ordinary("Uint8");
export const i16 = ordinary("Int16");
export const u16 = ordinary("Uint16");
export const i32 = ordinary("Int32");
export const u32 = ordinary("Uint32");
export const f32 = ordinary("Float32");
export const f64 = ordinary("Float64");
export const i64 = big(true);
export const u64 = big(false);

export const bool: NumberCodec<boolean> = {
  size: 1,
  array: Uint8Array,
  returned: Boolean,
  read: (heap, at) => u8.read(heap, at) !== 0,
  write: (heap, at, value) => u8.write(heap, at, value ? 1 : 0),
};
