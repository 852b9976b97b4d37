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
  for (let round = 0; round < 150; ++round) {
    for (const name of names) {
      const start = performance.now();
      subjects[name]();
      best[name] = Math.min(best[name], (performance.now() - start) / 1000 / length);
    }
  }
  return best;
}

function numbersOf(length: number): number[] {
  return Array.from({ length }, (_, index) => (index * 2654435761) % 100_000_000);
}

for (const count of [2, 4, 8, 32]) {
  const record = (row: string, detail: string, ours: number, theirs: number): void => {
    appendFileSync(process.argv[2], `${JSON.stringify({ row, detail, case: `${count} recipients`, ours, theirs })}\n`);
  };
  const shares = Array.from({ length: count }, (_, index) => 101 + 7 * index);
  shares[0] += 10000 - shares.reduce((sum, share) => sum + share);
  const plan = Plan.fromShares(shares, 'largest-weight'); // The rule that dinero.js follows.
  const last = Plan.fromShares(shares);

  const checkedBatch = (length: number): [BigInt64Array, BigInt64Array] => {
    const numbers = numbersOf(length);
    const amounts = BigInt64Array.from(numbers.map(BigInt));
    const rows = plan.splitBatch(amounts);
    numbers.forEach((amount, index) => {
      const expected = allocate(dinero({ amount, currency: USD }), shares).map((part) => toSnapshot(part).amount);
      assert.equal(plan.split(amounts[index]).join(), expected.join());
      assert.equal(shares.map((_, row) => rows[row * length + index]).join(), expected.join());
    });
    return [amounts, rows];
  };

  const [batch, out] = checkedBatch(usualLength);
  const amounts = [...batch];
  const dineros = numbersOf(usualLength).map((amount) => dinero({ amount, currency: USD }));
  const usual = time(usualLength, {
    theirs: () => dineros.map((each) => allocate(each, shares).length),
    call: () => amounts.map((each) => plan.split(each).length),
    // The first batch of a round finds the caches full of the others' garbage.
    cold: () => plan.splitBatch(batch, out),
    warm: () => plan.splitBatch(batch, out),
    fresh: () => plan.splitBatch(batch),
    last: () => last.splitBatch(batch, out),
  });
  const [longBatch, longOut] = checkedBatch(10 * usualLength);
  const { long } = time(longBatch.length, { long: () => plan.splitBatch(longBatch, longOut) });

  record('javascript-call', '', usual.call, usual.theirs);
  record('javascript-batch', `${batch.length} amounts`, usual.warm, usual.theirs);
  record('javascript-batch', `${longBatch.length} amounts`, long, usual.theirs);
  record('javascript-batch', `${batch.length} amounts, cold caches`, usual.cold, usual.theirs);
  record('javascript', 'a batch into a new array, against dinero.js', usual.fresh, usual.theirs);
  record('javascript', 'a batch under `last`, against dinero.js under its own rule', usual.last, usual.theirs);
  if (count === 8) record('growth-batch length', 'JavaScript', long, usual.warm);
}
