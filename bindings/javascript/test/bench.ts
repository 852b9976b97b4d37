// Times the package against dinero.js, on the same payments and with the same parts.
import { Plan } from 'aliquot';
import { allocate, dinero, toSnapshot } from 'dinero.js';
import { USD } from 'dinero.js/currencies';
import assert from 'node:assert/strict';

const length = 1000;
const numbers = Array.from({ length }, (_, index) => (index * 2654435761) % 100_000_000);
const amounts = numbers.map(BigInt);
const batch = BigInt64Array.from(amounts);
const dineros = numbers.map((amount) => dinero({ amount, currency: USD }));

/** The least nanoseconds for each payment, over rounds in which the subjects take turns. */
function time(subjects: (() => unknown)[]): number[] {
  const best = subjects.map(() => Infinity);
  for (let round = 0; round < 200; ++round) {
    subjects.forEach((subject, index) => {
      const start = performance.now();
      subject();
      best[index] = Math.min(best[index], ((performance.now() - start) * 1e6) / length);
    });
  }
  return best;
}

for (const count of [2, 4, 8, 32]) {
  const shares = Array.from({ length: count }, (_, index) => 101 + 7 * index);
  shares[0] += 10000 - shares.reduce((sum, share) => sum + share);
  const plan = Plan.fromShares(shares, 'largest-weight'); // The rule that dinero.js follows.
  const out = new BigInt64Array(count * length);
  dineros.forEach((each, index) => {
    assert.deepEqual(allocate(each, shares).map((part) => BigInt(toSnapshot(part).amount)), plan.split(amounts[index]));
  });
  const [theirs, one, many] = time([
    () => dineros.map((each) => allocate(each, shares).length),
    () => amounts.map((each) => plan.split(each).length),
    () => plan.splitBatch(batch, out),
  ]);
  const ratio = (ours: number): string => `${ours.toFixed(1)} ns, ${(theirs / ours).toFixed(1)}x`;
  console.log(`JavaScript, ${count} recipients: dinero.js ${theirs.toFixed(0)} ns; one call ${ratio(one)}; ` +
    `a batch ${ratio(many)}`);
}
