import { library, prepare, readWide, readWides, requireOk, wideBytes, writeWide } from './kernel.js';
import { type Integer, toAmount } from './values.js';

/** Who returns what of a refund, where `paid` is what each got and `refunded` what all have returned so far. */
export function refund(
  amount: Integer,
  { paid, refunded }: { paid: Iterable<Integer>; refunded: Integer },
): { parts: bigint[]; refunded: bigint } {
  const list = [...paid].map((part) => toAmount(part, 'a part that was paid'));
  const inputs = [toAmount(refunded, 'refunded'), toAmount(amount, 'the amount'), ...list];
  const at = prepare(undefined, (inputs.length + list.length) * wideBytes);
  inputs.forEach((input, index) => { writeWide(at + index * wideBytes, input); });
  const partsAt = at + inputs.length * wideBytes;
  requireOk(library.aliquot_refund_wide(at + 2 * wideBytes, at, at + wideBytes, partsAt, list.length));
  return { parts: readWides(partsAt, list.length), refunded: readWide(at) };
}
