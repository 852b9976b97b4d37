// The C library in WebAssembly, and its memory.
//
// Nothing is allocated there, so nothing needs freeing. One plan or tree at a time is resident, with the weights or
// nodes that it borrows. Each keeps an image of those bytes, and copies it back when another has taken their place.
// Buffers for one call follow them.
import { fitsWord, SplitError } from './values.js';
import encoded from './wasm.js';

type Address = number;
type Status = number;
type MakePlan = (plan: Address, list: Address, count: number, rule: number) => Status;

/** An amount of 128 bits is passed by its address. */
interface Library {
  memory: WebAssembly.Memory;
  __heap_base: WebAssembly.Global;
  aliquot_describe: (status: Status) => Address;
  aliquot_plan_from_shares: MakePlan;
  aliquot_plan_from_weights: MakePlan;
  aliquot_plan_borrow_weights: MakePlan;
  aliquot_part_count: (plan: Address) => number;
  aliquot_split: (plan: Address, amount: bigint, parts: Address, count: number) => Status;
  aliquot_split_batch: (plan: Address, amounts: Address, length: number, parts: Address, count: number) => Status;
  aliquot_split_wide: (plan: Address, amount: Address, parts: Address, count: number) => Status;
  aliquot_split_running_wide: (plan: Address, total: Address, amount: Address, parts: Address, count: number) => Status;
  aliquot_split_in_steps_wide:
    (plan: Address, amount: Address, step: bigint, oddTo: number, parts: Address, count: number) => Status;
  aliquot_refund_wide: (paid: Address, refunded: Address, amount: Address, parts: Address, count: number) => Status;
  aliquot_fee_on_wide: (fee: Address, amount: Address, charged: Address) => Status;
  aliquot_tree_from_nodes_wide: (tree: Address, nodes: Address, count: number, faulty: Address) => Status;
  aliquot_split_tree_wide: (tree: Address, amount: Address, parts: Address, count: number) => Status;
}

function decode(base64: string): Uint8Array {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; ++index) bytes[index] = text.charCodeAt(index);
  return bytes;
}

const binary = decode(encoded);
export const library = new WebAssembly.Instance(new WebAssembly.Module(binary)).exports as unknown as Library;

export const wideBytes = 16;
const pageBytes = 65536;
const mostBytes = 2 ** 31;
const align = (address: Address): Address => Math.ceil(address / wideBytes) * wideBytes;

/** Of the resident plan or tree, and of the list that it borrows. */
export const residentAt = align(library.__heap_base.value as number);
export const listAt = residentAt + 3072;

/** All of memory, as 64-bit words, as their halves and as bytes. */
export let words = new BigInt64Array(library.memory.buffer);
let halves = new Int32Array(words.buffer);
let octets = new Uint8Array(words.buffer);
let resident: Uint8Array | undefined;

function extendTo(end: Address): void {
  if (end <= words.length * 8) return;
  if (end > mostBytes) throw new RangeError('the call needs more than 2 GiB of memory; use fewer recipients');
  library.memory.grow(Math.ceil((end - words.byteLength) / pageBytes));
  words = new BigInt64Array(library.memory.buffer);
  halves = new Int32Array(words.buffer);
  octets = new Uint8Array(words.buffer);
}

/** Gives `make` this many bytes at listAt, and returns the image of what it leaves there and at residentAt. */
export function makeResident(bytes: number, make: () => void): Uint8Array {
  extendTo(listAt + align(bytes));
  resident = undefined;
  make();
  return (resident = octets.slice(residentAt, listAt + align(bytes)));
}

export const isResident = (image: unknown): boolean => image !== undefined && image === resident;

/** Makes an image resident, or with none leaves what is there. Returns the address of this many free bytes. */
export function prepare(image: Uint8Array | undefined, bytes: number): Address {
  if (image !== undefined && image !== resident) {
    octets.set(image, residentAt);
    resident = image;
  }
  const free = residentAt + (resident === undefined ? 0 : resident.length);
  extendTo(free + bytes);
  return free;
}

// Each operation on a bigint allocates, so these two find the sign of a small amount in its halves.
export function writeWide(address: Address, amount: bigint): void {
  words[address >> 3] = amount;
  const at = address >> 2;
  if (fitsWord(amount)) halves[at + 2] = halves[at + 3] = halves[at + 1] >> 31;
  else words[(address >> 3) + 1] = amount >> 64n;
}

export function readWide(address: Address): bigint {
  const low = words[address >> 3];
  const at = address >> 2;
  const sign = halves[at + 1] >> 31;
  if (halves[at + 2] === sign && halves[at + 3] === sign) return low;
  return (words[(address >> 3) + 1] << 64n) | BigInt.asUintN(64, low);
}

export function readWides(address: Address, count: number): bigint[] {
  const amounts = new Array<bigint>(count);
  for (let index = 0; index < count; ++index) amounts[index] = readWide(address + index * wideBytes);
  return amounts;
}

export function requireOk(status: Status, place = ''): void {
  if (status === 0) return;
  const text = new Uint8Array(words.buffer, library.aliquot_describe(status));
  const message = String.fromCharCode(...text.subarray(0, text.indexOf(0)));
  throw new SplitError(place === '' ? message : `${place}: ${message}`, status);
}
