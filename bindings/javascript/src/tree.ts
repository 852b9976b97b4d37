import { type Fee, feeKeys, fieldsOf } from './fee.js';
import {
  library, listAt, makeResident, prepare, readWide, requireOk, residentAt, wideBytes, words, writeWide,
} from './kernel.js';
import { type Integer, type Rule, requireKeys, toAmount, toRule, toUnsigned } from './values.js';

/** Pays the fees in order, each on what the earlier ones left, and splits the rest among the recipients. */
export interface Payout {
  fees?: readonly (Fee & Payout & { name: string })[];
  recipients?: readonly (Payout & { name: string; weight: Integer })[];
  rule?: Rule;
  step?: Integer;
}

const payoutKeys = ['fees', 'recipients', 'rule', 'step'];
const maxDepth = 16;
const nodeBytes = 96;

interface FlatNode {
  payout: Payout;
  path: string;
  depth: number;
  /** The C struct, in fields of 16 bytes. */
  fields: bigint[];
}

function flatNode(payout: Payout, path: string, depth: number, parent: number, takes: Fee | bigint): FlatNode {
  const isFee = typeof takes === 'object';
  const step = toUnsigned(payout.step ?? 1, 64, 'step');
  const head = BigInt(parent) | (isFee ? 1n << 32n : takes << 64n);
  const tail = BigInt(toRule(payout.rule ?? 'last')) | (step << 64n);
  return { payout, path, depth, fields: [head, ...fieldsOf(isFee ? takes : {}), tail] };
}

/** Level by level, as the kernel takes them. It stops at a node that is too deep, which the kernel refuses. */
function flatten(root: Payout): FlatNode[] {
  requireKeys(root, payoutKeys);
  const nodes = [flatNode(root, '', 0, 0, 0n)];
  for (let parent = 0; parent < nodes.length && nodes[parent].depth <= maxDepth; ++parent) {
    const { payout, path, depth } = nodes[parent];
    const add = (child: Payout & { name: unknown }, keys: readonly string[], takes: Fee | bigint): void => {
      requireKeys(child, ['name', ...keys, ...payoutKeys]);
      if (typeof child.name !== 'string' || child.name === '') throw new TypeError('a fee or recipient has no name');
      nodes.push(flatNode(child, path === '' ? child.name : `${path}/${child.name}`, depth + 1, parent, takes));
    };
    for (const fee of payout.fees ?? []) add(fee, feeKeys, fee);
    for (const each of payout.recipients ?? []) add(each, ['weight'], toUnsigned(each.weight, 64, 'a weight'));
  }
  return nodes;
}

function keptName({ payout, path }: FlatNode): string | undefined {
  if (!payout.recipients?.length) return path === '' ? 'rest' : path;
  if (payout.rule === 'separate' || (payout.step ?? 1) > 1) return path === '' ? 'leftover' : `${path}/leftover`;
  return undefined;
}

/** Fees and nested splits that were validated once. */
export class Tree {
  private readonly image: Uint8Array;
  private readonly size: number;
  private readonly keepers = new Map<string, number>();

  constructor(payout: Payout) {
    const nodes = flatten(payout);
    this.size = nodes.length;
    const faultyAt = listAt + nodes.length * nodeBytes;
    this.image = makeResident(faultyAt + wideBytes - listAt, () => {
      const fields = [...nodes.flatMap((node) => node.fields), 0n];
      fields.forEach((field, index) => { writeWide(listAt + index * wideBytes, field); });
      const status = library.aliquot_tree_from_nodes_wide(residentAt, listAt, nodes.length, faultyAt);
      requireOk(status, nodes[Number(words[faultyAt >> 3])].path);
    });
    for (const [index, name] of nodes.map(keptName).entries()) {
      if (name === undefined) continue;
      if (this.keepers.has(name)) throw new RangeError(`two parts have the name '${name}'; rename one`);
      this.keepers.set(name, index);
    }
  }

  /** Each part by its path, such as 'platform/ops'. The parts sum to the amount. */
  split(amount: Integer): Map<string, bigint> {
    const at = prepare(this.image, (this.size + 1) * wideBytes);
    writeWide(at, toAmount(amount, 'the amount'));
    requireOk(library.aliquot_split_tree_wide(residentAt, at, at + wideBytes, this.size));
    const parts = new Map<string, bigint>();
    for (const [name, index] of this.keepers) parts.set(name, readWide(at + (index + 1) * wideBytes));
    return parts;
  }
}
