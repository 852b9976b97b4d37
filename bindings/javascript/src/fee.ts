import { library, prepare, readWide, requireOk, wideBytes, writeWide } from './kernel.js';
import { type Integer, requireKeys, toAmount, toUnsigned } from './values.js';

/** On x it is min(x, cap, max(minimum, fixed + floor(x * basisPoints / 10000))), and on -x the negative of that. */
export interface Fee {
  fixed?: Integer;
  basisPoints?: Integer;
  minimum?: Integer;
  cap?: Integer;
}

export const feeKeys = ['fixed', 'basisPoints', 'minimum', 'cap'] as const;

const noCap = 2n ** 127n - 1n;

/** The fields of the C struct, each of which has 16 bytes. */
export function fieldsOf({ fixed = 0, basisPoints = 0, minimum = 0, cap = noCap }: Fee): bigint[] {
  return [
    toAmount(fixed, 'fixed'), toUnsigned(basisPoints, 32, 'basisPoints'),
    toAmount(minimum, 'minimum'), toAmount(cap, 'cap'),
  ];
}

export function feeOn(amount: Integer, fee: Fee): bigint {
  requireKeys(fee, feeKeys);
  const inputs = [toAmount(amount, 'the amount'), ...fieldsOf(fee)];
  const at = prepare(undefined, inputs.length * wideBytes);
  inputs.forEach((input, index) => { writeWide(at + index * wideBytes, input); });
  requireOk(library.aliquot_fee_on_wide(at + wideBytes, at, at));
  return readWide(at);
}
