// Splits money to the last unit. All of the arithmetic is in the proved C++ kernel.
export { type Fee, feeOn } from './fee.js';
export { Plan } from './plan.js';
export { refund } from './refund.js';
export { type Payout, Tree } from './tree.js';
export { type Integer, type Rule, rules, SplitError } from './values.js';
