// The bulk read. The library fills one block of its memory, which is kept from each read to the next.
import { columns } from "./generated/codecs.js";
import { layouts } from "./generated/raw.js";
import type { UnitArrays } from "./generated/types.js";
import type { Heap } from "./heap.js";
import { i32, u32 } from "./numbers.js";

export type Column = keyof UnitArrays;

/** The arrays that were asked for, and how many units they hold. */
export type Units<Name extends Column> = Pick<UnitArrays, Name> & { count: number };

const ALIGNMENT = 8; // units, so that each array starts on a multiple of 8 bytes

function entrySize(name: Column): number {
  if (!Object.hasOwn(columns, name))
    throw new TypeError(`there is no array ${name}; there are ${Object.keys(columns).join(", ")}`);
  return columns[name].width * columns[name].array.BYTES_PER_ELEMENT;
}

export class ColumnReader {
  #block = { at: 0, size: 0 };

  /** Gives views of the block, or with `copies` arrays of their own. */
  read<Name extends Column>(heap: Heap, world: number, most: number, names: Name[], copies: boolean): Units<Name> {
    const wanted = this.#lay(heap, Math.ceil(most / ALIGNMENT) * ALIGNMENT, names);
    const count = heap.functions.throng_read_units(world, wanted);
    const arrays = names.map((name) => {
      const { at, width, array } = columns[name];
      const view = Reflect.construct(array, [heap.bytes.buffer, u32.read(heap, wanted + at), count * width]);
      return [name, copies ? view.slice() : view];
    });
    return { ...Object.fromEntries(arrays), count };
  }

  /** Gives a throng_unit_arrays that points into the block. */
  #lay(heap: Heap, room: number, names: Column[]): number {
    const size = names.reduce((sum, name) => sum + room * entrySize(name), 0);
    if (size > this.#block.size) {
      const at = heap.allocateLasting(size);
      heap.functions.free(this.#block.at);
      this.#block = { at, size };
    }
    const wanted = heap.allocate(layouts.throng_unit_arrays.size);
    i32.write(heap, wanted + layouts.throng_unit_arrays.at.capacity, room);
    let next = this.#block.at;
    for (const name of names) {
      u32.write(heap, wanted + columns[name].at, next);
      next += room * entrySize(name);
    }
    return wanted;
  }
}
