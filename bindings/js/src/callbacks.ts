// A table holds only WebAssembly's own functions. So a callback goes through a module of a few bytes, which
// imports it with the right signature and exports it again.
import type { Heap } from "./heap.js";

const VALUE_TYPES = { i32: 0x7f, i64: 0x7e, f32: 0x7d, f64: 0x7c };
const PREAMBLE = [0x00, 0x61, 0x73, 0x6d, 1, 0, 0, 0];
const [TYPE_SECTION, IMPORT_SECTION, EXPORT_SECTION] = [1, 2, 7];
const FUNCTION_TYPE = 0x60;
const NAME = [1, "f".charCodeAt(0)];
const FIRST_FUNCTION = [0, 0];

type ValueTypes = readonly (keyof typeof VALUE_TYPES)[];

/** One of `callbacks` in the raw layer. */
export interface Signature {
  parameters: ValueTypes;
  results: ValueTypes;
}

function sectionOfOne(kind: number, entry: number[]): number[] {
  return [kind, entry.length + 1, 1, ...entry];
}

/** Gives a function pointer that lasts as long as the heap. */
export function addCallback(heap: Heap, signature: Signature, callback: (...values: number[]) => unknown): number {
  const listed = (types: ValueTypes) => [types.length, ...types.map((type) => VALUE_TYPES[type])];
  const bytes = new Uint8Array([
    ...PREAMBLE,
    ...sectionOfOne(TYPE_SECTION, [FUNCTION_TYPE, ...listed(signature.parameters), ...listed(signature.results)]),
    ...sectionOfOne(IMPORT_SECTION, [...NAME, ...NAME, ...FIRST_FUNCTION]),
    ...sectionOfOne(EXPORT_SECTION, [...NAME, ...FIRST_FUNCTION]),
  ]);
  const relay = new WebAssembly.Instance(new WebAssembly.Module(bytes), { f: { f: callback } });
  const table = heap.functions.__indirect_function_table;
  const pointer = table.grow(1);
  table.set(pointer, relay.exports.f);
  return pointer;
}
