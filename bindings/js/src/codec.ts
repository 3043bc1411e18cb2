// Carries plain objects and arrays to the module's memory and back.
import type { Functions } from "./generated/raw.js";
import type { Whole } from "./generated/types.js";
import type { Heap } from "./heap.js";
import { i32, type NumberCodec, u32 } from "./numbers.js";

export type TypedArrayType = { new (length: number): ArrayBufferView; readonly BYTES_PER_ELEMENT: number };

/** An array of values, or for numbers, points and ids a typed array with their numbers in a row. */
export type Many<T> = readonly Given<T>[] | Float32Array | Int32Array | Uint32Array | Uint8Array;

/** A value as a caller gives it: fields that are left out have the library's defaults. */
export type Given<T> = T extends bigint
  ? bigint | number
  : T extends Whole | number | boolean | string | null
    ? T
    : T extends readonly (infer Item)[]
      ? Many<Item>
      : { [Name in keyof T]?: Given<T[Name]> };

export interface Codec<T> {
  readonly size: number;
  /** The typed array whose bytes are an array of these, if there is one. */
  readonly array?: TypedArrayType;
  read(heap: Heap, at: number): T;
  write(heap: Heap, at: number, value: unknown): void;
}

type Fields = Record<string, readonly [offset: number, codec: Codec<unknown>]>;
type Defaults = Extract<keyof Functions, `throng_default_${string}`>;

function asObject(value: unknown, what: string): Record<string, unknown> {
  if (typeof value !== "object" || value === null) throw new TypeError(`expected ${what}, not ${String(value)}`);
  return value as Record<string, unknown>;
}

export function put(heap: Heap, codec: Codec<unknown>, value: unknown): number {
  const at = heap.allocate(codec.size);
  codec.write(heap, at, value);
  return at;
}

export function putMany(heap: Heap, codec: Codec<unknown>, values: unknown): { at: number; count: number } {
  if (codec.array && values instanceof codec.array) {
    const count = values.byteLength / codec.size;
    if (!Number.isInteger(count)) throw new RangeError("the typed array ends in the middle of an entry");
    return { at: heap.copyIn(values), count };
  }
  if (!Array.isArray(values)) throw new TypeError(`expected an Array${codec.array ? ` or ${codec.array.name}` : ""}`);
  const count = values.length;
  const at = heap.allocate(count * codec.size);
  for (let i = 0; i < count; i++) codec.write(heap, at + i * codec.size, values[i]);
  return { at, count };
}

export function readMany<T>(heap: Heap, codec: Codec<T>, at: number, count: number): T[] {
  return Array.from({ length: count }, (_, i) => codec.read(heap, at + i * codec.size));
}

/** Calls a function that fills an array: first for the count, and then for the entries. */
export function collect<T>(heap: Heap, codec: Codec<T>, fill: (into: number, room: number) => number): T[] {
  const count = fill(0, 0);
  const at = heap.allocate(count * codec.size);
  fill(at, count);
  return readMany(heap, codec, at, count);
}

/** A few like numbers, such as a point or an id. */
export function tuple<T>(number: NumberCodec<number>, names: string[]): Codec<T> {
  const fields: Fields = Object.fromEntries(names.map((name, i) => [name, [i * number.size, number]]));
  const form = `{ ${names.join(", ")} }`;
  return {
    ...record<T>(form, names.length * number.size, fields),
    array: number.array,
    write(heap, at, value) {
      const object = asObject(value, form);
      for (const [i, name] of names.entries()) {
        if (object[name] === undefined) throw new TypeError(`expected ${form}, but there is no ${name}`);
        number.write(heap, at + i * number.size, object[name]);
      }
    },
  };
}

/** A struct. It is written over its `defaults` if it has any, and else over what is there. */
export function record<T>(what: string, size: number, fields: Fields, defaults?: Defaults): Codec<T> {
  const entries = Object.entries(fields);
  return {
    size,
    read(heap, at) {
      const object: Record<string, unknown> = {};
      for (const [name, [offset, codec]] of entries) object[name] = codec.read(heap, at + offset);
      return object as T;
    },
    write(heap, at, value) {
      const object = asObject(value, `a ${what}`);
      const unknown = Object.keys(object).find((name) => !Object.hasOwn(fields, name));
      if (unknown) throw new TypeError(`${what} has no ${unknown}; it has ${Object.keys(fields).join(", ")}`);
      if (defaults) (heap.functions[defaults] as (result: number) => void)(at);
      for (const [name, [offset, codec]] of entries)
        if (object[name] !== undefined) codec.write(heap, at + offset, object[name]);
    },
  };
}

/** An array inside a struct. Entries beyond those given keep their defaults. */
export function fixed<T>(item: Codec<T>, length: number): Codec<T[]> {
  return {
    size: length * item.size,
    read: (heap, at) => readMany(heap, item, at, length),
    write(heap, at, values) {
      const given = putMany(heap, item, values);
      if (given.count > length) throw new RangeError(`expected at most ${length} entries, not ${given.count}`);
      heap.bytes.copyWithin(at, given.at, given.at + given.count * item.size);
    },
  };
}

/** A pointer, whose length is a `counter` so many bytes from it. A null one reads as empty. */
export function list<T>(item: Codec<T>, counter: Codec<number>, distance: number): Codec<T[]> {
  return {
    size: u32.size,
    read(heap, at) {
      const items = u32.read(heap, at);
      return readMany(heap, item, items, items ? counter.read(heap, at + distance) : 0);
    },
    write(heap, at, values) {
      const given = putMany(heap, item, values);
      if (given.count === 0) return;
      counter.write(heap, at + distance, given.count);
      u32.write(heap, at, given.at);
    },
  };
}

/** A pointer to an entry for each cell of a map, whose width and height are so many bytes from it. */
export function grid<T>(item: Codec<T>, toWidth: number, toHeight: number): Codec<T[]> {
  const cells = (heap: Heap, at: number) => i32.read(heap, at + toWidth) * i32.read(heap, at + toHeight);
  return {
    size: u32.size,
    read: (heap, at) => readMany(heap, item, u32.read(heap, at), u32.read(heap, at) ? cells(heap, at) : 0),
    write(heap, at, values) {
      const [given, needed] = [putMany(heap, item, values), cells(heap, at)];
      if (given.count !== needed) throw new RangeError(`the map has ${needed} cells, not ${given.count}`);
      u32.write(heap, at, given.at);
    },
  };
}

export const text: Codec<string | null> = {
  size: u32.size,
  read: (heap, at) => (u32.read(heap, at) ? heap.textAt(u32.read(heap, at)) : null),
  write: (heap, at, value) => u32.write(heap, at, value ? heap.copyIn(new TextEncoder().encode(`${value}\0`)) : 0),
};
