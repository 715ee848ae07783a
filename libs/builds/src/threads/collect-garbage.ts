import { getHeapStatistics, setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';

const GROWTH_BYTES = 40 * 1024 * 1024;

function inUse(): number {
  const heap = getHeapStatistics();
  return heap.used_heap_size + heap.external_memory;
}

let floor = inUse();

/** Left to itself, V8 keeps several dead copies of a large package, and the process grows past its memory limit. */
export function collectGarbage(): void {
  floor = Math.min(floor, inUse());
  if (inUse() - floor < GROWTH_BYTES) return;
  setFlagsFromString('--expose-gc');
  runInNewContext('gc()');
  floor = inUse();
}
