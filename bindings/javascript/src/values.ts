/** An amount of minor units, a weight or a step. A `number` must be a safe integer. */
export type Integer = bigint | number;

/** In the order of the kernel's numbers for them. */
export const rules = ['last', 'separate', 'round-robin', 'largest-weight', 'largest-remainder', 'monotone'] as const;
export type Rule = (typeof rules)[number];

/** A refusal by the kernel. */
export class SplitError extends RangeError {
  override readonly name = 'SplitError';

  /** `status` is the kernel's number for it, which never changes. */
  constructor(message: string, readonly status: number) {
    super(message);
  }
}

export function toBigInt(value: unknown, what: string): bigint {
  if (typeof value === 'bigint') return value;
  if (typeof value !== 'number') throw new TypeError(`${what} must be a bigint or a number, not ${typeof value}`);
  if (!Number.isSafeInteger(value)) {
    throw new RangeError(`${what} is ${value}, which is not a safe integer; give whole units, as a bigint if large`);
  }
  return BigInt(value);
}

export function toUnsigned(value: unknown, bits: 32 | 64, what: string): bigint {
  const integer = toBigInt(value, what);
  if (BigInt.asUintN(bits, integer) !== integer) {
    throw new RangeError(`${what} is ${integer}; it must be from 0 to 2^${bits} - 1`);
  }
  return integer;
}

export const fitsWord = (amount: bigint): boolean => BigInt.asIntN(64, amount) === amount;

export function toAmount(value: unknown, what: string): bigint {
  const amount = toBigInt(value, what);
  if (fitsWord(amount) || BigInt.asIntN(128, amount) === amount) return amount;
  throw new RangeError(`${what} is outside the range -2^127 to 2^127 - 1`);
}

export function toRule(name: Rule): number {
  const rule = rules.indexOf(name);
  if (rule < 0) throw new RangeError(`'${name}' is not a rule; use one of ${rules.join(', ')}`);
  return rule;
}

/** A misspelt key would otherwise be a fee or a rule that silently does not apply. */
export function requireKeys(object: unknown, known: readonly string[]): void {
  if (typeof object !== 'object' || object === null || Symbol.iterator in object) {
    throw new TypeError(`give an object with some of the keys ${known.join(', ')}`);
  }
  const unknown = Object.keys(object).find((key) => !known.includes(key));
  if (unknown !== undefined) throw new TypeError(`'${unknown}' is not one of the keys ${known.join(', ')}`);
}
