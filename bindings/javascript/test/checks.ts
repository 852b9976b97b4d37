// The installed package, as a user calls it. This runs both in Node and in a browser, so it brings its own assertions.
import { feeOn, type Payout, Plan, refund, type Rule, SplitError, Tree } from 'aliquot';

function show(value: unknown): string {
  return JSON.stringify(value, (_, each: unknown) => (typeof each === 'bigint' ? `${each}n` : each));
}

function same(got: unknown, expected: unknown): void {
  if (show(got) !== show(expected)) throw new Error(`got ${show(got)}, not ${show(expected)}`);
}

function refuses(kind: new (...values: never[]) => Error, message: string, call: () => unknown): void {
  try {
    call();
  } catch (error) {
    if (error instanceof kind && error.message.includes(message)) return;
    throw error;
  }
  throw new Error(`nothing was refused for '${message}'`);
}

const list = (text: string): bigint[] => text.split(',').map(BigInt);
const card = { fixed: 30, basisPoints: 290 };

function checkVectors(table: string): number {
  const rows = table.trim().split('\n').slice(1).map((line) => line.split('\t'));
  // All are made first, so that each has lost its place in memory by the time it splits.
  const plans = rows.map(([rule, , weights]) => Plan.fromWeights(list(weights), rule as Rule));
  rows.forEach(([, text, , parts], index) => {
    const amount = BigInt(text);
    same(plans[index].split(amount), list(parts));
    if (BigInt.asIntN(64, amount) === amount) same([...plans[index].splitBatch(BigInt64Array.of(amount))], list(parts));
  });
  return rows.length;
}

function checkLargeInputs(): void {
  const plan = Plan.fromShares([7000, 2500, 500]);
  const amounts = BigInt64Array.from({ length: 20_011 }, (_, index) => BigInt(index - 9999) ** 5n);
  const rows = plan.splitBatch(amounts);
  const weights = Array.from({ length: 200_000 }, (_, index) => BigInt(index));
  const sum = 199_999n * 100_000n;
  same(Plan.fromWeights(weights, 'largest-remainder').split(sum), weights);
  same(refund(sum, { paid: weights, refunded: 0 }).parts, weights);
  amounts.forEach((amount, index) => {
    same([0, 1, 2].map((row) => rows[row * amounts.length + index]), plan.split(amount));
  });
  const short = plan.splitBatch(BigInt64Array.of(100n, -200n));
  plan.splitBatch(amounts);
  same([...short], [70n, -140n, 25n, -50n, 5n, -10n]);
  same(plan.splitBatch(new BigInt64Array(0)).length, 0);
}

function checkOtherCalls(): void {
  const plan = Plan.fromWeights([70, 25, 5], 'monotone');
  same(plan.splitRunning(99, { total: 99n }), { parts: [70n, 24n, 5n], total: 198n });
  same(plan.splitInSteps(103, { step: 5 }), [70n, 25n, 5n, 3n]);
  same(plan.splitInSteps(-103, { step: 5, leftover: 1 }), [-70n, -28n, -5n]);
  same(refund(999, { paid: [450, 450, 100], refunded: 0 }), { parts: [450n, 449n, 100n], refunded: 999n });
  for (const edge of [2n ** 31n, 2n ** 32n, 2n ** 63n, 2n ** 64n, 2n ** 96n]) {
    for (const amount of [edge - 1n, edge, -edge, -edge - 1n]) same(feeOn(amount, { basisPoints: 10000 }), amount);
  }
  same(feeOn(-10000, card), -320n);
  same(feeOn(2n ** 100n, { basisPoints: 5000, minimum: 1, cap: 2n ** 80n }), 2n ** 80n);
  const tree = new Tree({
    fees: [{ name: 'card', ...card }],
    recipients: [
      { name: 'label', weight: 15, step: 5, recipients: [{ name: 'ann', weight: 2 }, { name: 'bob', weight: 1 }] },
      { name: 'seller', weight: 85, fees: [{ name: 'post', fixed: 5 }] },
    ],
  });
  same(plan.split(100), [70n, 25n, 5n]);
  same(Object.fromEntries(tree.split(10000)), {
    card: 320n, 'label/leftover': 2n, seller: 8223n, 'label/ann': 965n, 'label/bob': 485n, 'seller/post': 5n,
  });
}

function checkRefusals(): void {
  const plan = Plan.fromWeights([1, 1]);
  const numbers = new BigInt64Array(4);
  const cycle: Payout & { name: string; weight: number } = { name: 'a', weight: 1 };
  cycle.recipients = [cycle];
  for (const amount of [0.5, 2 ** 53, NaN]) refuses(RangeError, 'not a safe integer', () => plan.split(amount));
  refuses(TypeError, 'not string', () => plan.split('1' as never));
  refuses(TypeError, 'total must be', () => plan.splitRunning(1, {} as never));
  refuses(RangeError, 'outside the range', () => plan.split(2n ** 127n));
  refuses(RangeError, 'a weight is -1', () => Plan.fromWeights([-1]));
  refuses(RangeError, 'a share is', () => Plan.fromShares([2 ** 32 + 10000]));
  refuses(RangeError, 'not a rule', () => Plan.fromWeights([1], 'fair' as never));
  refuses(SplitError, 'do not sum', () => Plan.fromShares([1]));
  refuses(SplitError, 'monotone', () => plan.splitRunning(1, { total: 0 }));
  refuses(SplitError, 'not one of the parts', () => plan.splitInSteps(1, { step: 5, leftover: 2 ** 32 - 1 }));
  refuses(SplitError, 'more than was paid', () => refund(2, { paid: [1], refunded: 0 }));
  refuses(TypeError, 'BigInt64Array', () => plan.splitBatch([1n] as never));
  refuses(RangeError, 'overlap', () => plan.splitBatch(numbers.subarray(2), numbers));
  refuses(TypeError, "'percent' is not one of", () => feeOn(1, { percent: 3 } as never));
  refuses(TypeError, "'leftOver' is not one of", () => plan.splitInSteps(1, { step: 5, leftOver: 1 } as never));
  for (const fee of [290, [290], new Map(), null]) refuses(TypeError, 'give an object', () => feeOn(1, fee as never));
  refuses(TypeError, 'Plan.fromWeights', () => Reflect.construct(Plan, [[1, 2]]));
  refuses(SplitError, 'a: a fee', () => new Tree({ fees: [{ name: 'a', fixed: -1 }] }));
  refuses(SplitError, 'more than 16 levels', () => new Tree({ recipients: [cycle] }));
  refuses(RangeError, 'two parts', () => new Tree({ fees: [{ name: 'rest' }] }));
  same(plan.split(3), [1n, 2n]);
}

/** Throws at the first fault. */
export function checkAll(table: string): string {
  checkOtherCalls();
  checkRefusals();
  checkLargeInputs();
  return `${checkVectors(table)} rows match`;
}
