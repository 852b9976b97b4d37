// Times the package against dinero.js, on the same payments. Usage: node bench.js RESULTS
import { Plan } from 'aliquot';
import { allocate, dinero, toSnapshot } from 'dinero.js';
import { USD } from 'dinero.js/currencies';
import assert from 'node:assert/strict';
import { appendFileSync } from 'node:fs';

const usualLength = 1000;

/** The least seconds for each of `length` payments, over rounds in which the subjects take turns. */
function time<Name extends string>(length: number, subjects: Record<Name, () => unknown>): Record<Name, number> {
  const names = Object.keys(subjects) as Name[];
  const best = Object.fromEntries(names.map((name) => [name, Infinity])) as Record<Name, number>;
  for (let round = 0; round < Math.max(4, 150_000 / length); ++round) {
    for (const name of names) {
      const start = performance.now();
      subjects[name]();
      best[name] = Math.min(best[name], (performance.now() - start) / 1000 / length);
    }
  }
  return best;
}

function measure(count: number, length: number): Record<'theirs' | 'call' | 'batch' | 'fresh' | 'last', number> {
  const numbers = Array.from({ length }, (_, index) => (index * 2654435761) % 100_000_000);
  const amounts = numbers.map(BigInt);
  const batch = BigInt64Array.from(amounts);
  const dineros = numbers.map((amount) => dinero({ amount, currency: USD }));
  const shares = Array.from({ length: count }, (_, index) => 101 + 7 * index);
  shares[0] += 10000 - shares.reduce((sum, share) => sum + share);
  const plan = Plan.fromShares(shares, 'largest-weight'); // The rule that dinero.js follows.
  const last = Plan.fromShares(shares);
  const out = plan.splitBatch(batch);
  dineros.forEach((each, index) => {
    const expected = allocate(each, shares).map((part) => toSnapshot(part).amount).join();
    assert.equal(plan.split(amounts[index]).join(), expected);
    assert.equal(shares.map((_, row) => out[row * length + index]).join(), expected);
  });
  return time(length, {
    theirs: () => dineros.map((each) => allocate(each, shares).length),
    call: () => amounts.map((each) => plan.split(each).length),
    batch: () => plan.splitBatch(batch, out),
    fresh: () => plan.splitBatch(batch),
    last: () => last.splitBatch(batch, out),
  });
}

for (const count of [2, 4, 8, 32]) {
  const record = (row: string, detail: string, ours: number, theirs: number): void => {
    appendFileSync(process.argv[2], `${JSON.stringify({ row, detail, case: `${count} recipients`, ours, theirs })}\n`);
  };
  const usual = measure(count, usualLength);
  const long = measure(count, 10 * usualLength);
  record('javascript-call', '', usual.call, usual.theirs);
  record('javascript-batch', `${usualLength} amounts`, usual.batch, usual.theirs);
  record('javascript-batch', `${10 * usualLength} amounts`, long.batch, long.theirs);
  record('javascript', 'a batch into a new array, against dinero.js', usual.fresh, usual.theirs);
  record('javascript', 'a batch under `last`, against dinero.js under its own rule', usual.last, usual.theirs);
  if (count === 8) record('growth-batch length', 'JavaScript', long.batch, usual.batch);
}
