// Each world has an instance of the module to itself. WebAssembly's memory never shrinks, and this way it
// is all given back when the world is closed or collected.
import { Heap } from "./heap.js";

// It is named apart from its import, so that bundlers leave it alone.
const NODE_FILES = "node:fs/promises";

let compiled: Promise<WebAssembly.Module> | undefined;

async function read(url: URL): Promise<BufferSource> {
  if (url.protocol === "file:" && "process" in globalThis)
    return (await import(/* webpackIgnore: true */ /* @vite-ignore */ NODE_FILES)).readFile(url);
  const response = await fetch(url);
  if (!response.ok) throw new Error(`cannot load ${url}: ${response.status} ${response.statusText}`);
  return response.arrayBuffer();
}

async function compile(): Promise<WebAssembly.Module> {
  try {
    return await WebAssembly.compile(await read(new URL("./throng.wasm", import.meta.url)));
  } catch (error) {
    compiled = undefined; // so that the next world tries again
    throw error;
  }
}

export async function createHeap(): Promise<Heap> {
  compiled ??= compile();
  return new Heap(await WebAssembly.instantiate(await compiled));
}
