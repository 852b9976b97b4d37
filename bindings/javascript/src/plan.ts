import {
  isResident, library, listAt, makeResident, prepare, readWide, readWides, requireOk, residentAt, wideBytes, words,
  writeWide,
} from './kernel.js';
import { fitsWord, type Integer, requireKeys, type Rule, toAmount, toBigInt, toRule, toUnsigned } from './values.js';

const mostCopiedWeights = 32;
const apart = -1;

/**
 * A batch goes through WebAssembly's memory in pieces of about this many parts, which stay in the cache. With a power
 * of two, the rows would all compete for the same lines of it.
 */
const partsInPiece = 36000;

function overlap(left: BigInt64Array, right: BigInt64Array): boolean {
  return left.buffer === right.buffer &&
    left.byteOffset < right.byteOffset + right.byteLength && right.byteOffset < left.byteOffset + left.byteLength;
}

/** Copies rows of `length` words, which follow each other from `first`, to `start` in longer rows. */
function copyRows(first: number, length: number, rows: BigInt64Array, start: number, rowLength: number): void {
  for (let from = first, to = start; to < rows.length; from += length, to += rowLength) {
    rows.set(words.subarray(from, from + length), to);
  }
}

/** Weights and a rule that were validated once, and split any number of payments. */
export class Plan {
  /** One for each weight, and one more under 'separate'. */
  readonly partCount: number;

  private constructor(private readonly image: Uint8Array) {
    if (!isResident(image)) throw new TypeError('make a plan with Plan.fromWeights or Plan.fromShares');
    this.partCount = library.aliquot_part_count(residentAt);
  }

  /** Any number of whole weights, zeros too, whose sum fits 64 bits. */
  static fromWeights(weights: Iterable<Integer>, rule: Rule = 'last'): Plan {
    const list = new BigUint64Array([...weights].map((weight) => toUnsigned(weight, 64, 'a weight')));
    const make =
      list.length <= mostCopiedWeights ? library.aliquot_plan_from_weights : library.aliquot_plan_borrow_weights;
    return new Plan(makeResident(list.byteLength, () => {
      new BigUint64Array(words.buffer, listAt).set(list);
      requireOk(make(residentAt, listAt, list.length, toRule(rule)));
    }));
  }

  /** 1 to 32 shares that sum to 10000. */
  static fromShares(shares: Iterable<Integer>, rule: Rule = 'last'): Plan {
    const list = [...shares].map((share) => Number(toUnsigned(share, 32, 'a share')));
    return new Plan(makeResident(4 * list.length, () => {
      new Uint32Array(words.buffer, listAt).set(list);
      requireOk(library.aliquot_plan_from_shares(residentAt, listAt, list.length, toRule(rule)));
    }));
  }

  /** The parts, which sum to the amount. */
  split(amount: Integer): bigint[] {
    const value = toBigInt(amount, 'the amount');
    const count = this.partCount;
    const at = prepare(this.image, (count + 1) * wideBytes);
    if (!fitsWord(value)) {
      writeWide(at, toAmount(value, 'the amount'));
      requireOk(library.aliquot_split_wide(residentAt, at, at + wideBytes, count));
      return readWides(at + wideBytes, count);
    }
    requireOk(library.aliquot_split(residentAt, value, at, count));
    const parts = new Array<bigint>(count);
    for (let index = 0; index < count; ++index) parts[index] = words[(at >> 3) + index];
    return parts;
  }

  /** One payment of a stream whose earlier payments came to `total`. The rule must be 'monotone'. */
  splitRunning(amount: Integer, { total }: { total: Integer }): { parts: bigint[]; total: bigint } {
    const at = prepare(this.image, (this.partCount + 2) * wideBytes);
    const partsAt = at + 2 * wideBytes;
    writeWide(at, toAmount(total, 'total'));
    writeWide(at + wideBytes, toAmount(amount, 'the amount'));
    requireOk(library.aliquot_split_running_wide(residentAt, at, at + wideBytes, partsAt, this.partCount));
    return { parts: readWides(partsAt, this.partCount), total: readWide(at) };
  }

  /** Parts in multiples of a step. What is below one goes to the part at `leftover`, or is one more part. */
  splitInSteps(amount: Integer, options: { step: Integer; leftover?: number }): bigint[] {
    requireKeys(options, ['step', 'leftover']);
    const { step, leftover } = options;
    const size = toUnsigned(step, 64, 'step');
    const oddTo =
      leftover === undefined ? apart : Math.min(Number(toUnsigned(leftover, 32, 'leftover')), this.partCount);
    const count = this.partCount + (oddTo === apart ? 1 : 0);
    const at = prepare(this.image, (count + 1) * wideBytes);
    writeWide(at, toAmount(amount, 'the amount'));
    requireOk(library.aliquot_split_in_steps_wide(residentAt, at, size, oddTo, at + wideBytes, count));
    return readWides(at + wideBytes, count);
  }

  /** Recipient i's part of amounts[j] is at i * amounts.length + j, in `out` or in a new array. */
  splitBatch(amounts: BigInt64Array, out?: BigInt64Array): BigInt64Array {
    if (!(amounts instanceof BigInt64Array && (out === undefined || out instanceof BigInt64Array))) {
      throw new TypeError('a batch needs BigInt64Arrays');
    }
    const { partCount } = this;
    const parts = out ?? new BigInt64Array(partCount * amounts.length);
    if (parts.length !== partCount * amounts.length || overlap(amounts, parts)) {
      throw new RangeError(`out must have ${partCount * amounts.length} places, and not overlap the amounts`);
    }
    const longest = Math.ceil(partsInPiece / partCount);
    const at = prepare(this.image, (partCount + 1) * longest * 8);
    for (let start = 0; start < amounts.length; start += longest) {
      const length = Math.min(longest, amounts.length - start);
      words.set(amounts.subarray(start, start + length), at >> 3);
      requireOk(library.aliquot_split_batch(residentAt, at, length, at + length * 8, partCount * length));
      const first = (at >> 3) + length;
      if (length === amounts.length) parts.set(words.subarray(first, first + parts.length));
      else copyRows(first, length, parts, start, amounts.length);
    }
    return parts;
  }
}
