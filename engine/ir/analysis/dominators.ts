import { present } from '../../expect.ts';
import { entryOf, predecessorMap, reversePostorder } from '../control-flow.ts';
import type { Block, IrFunction } from '../ir.ts';

interface TreeNode {
  readonly block: Block;
  /** Its place in reverse postorder. */
  readonly rank: number;
  readonly children: Block[];
  parent?: TreeNode;
  /** The subtree takes the preorder numbers from `first`, `size` of them. */
  first: number;
  size: number;
}

/** The dominator tree of a function's reachable blocks, by the iteration of Cooper, Harvey and Kennedy. */
export class Dominators {
  /** Reverse postorder: each block comes after those that dominate it. */
  readonly order: readonly Block[];
  private readonly nodes: ReadonlyMap<Block, TreeNode>;

  constructor(fn: IrFunction) {
    this.order = reversePostorder(entryOf(fn));
    this.nodes = new Map(this.order.map((block, rank) => [block, { block, rank, children: [], first: 0, size: 1 }]));
    this.findParents(predecessorMap(fn));
    this.numberSubtrees();
  }

  parentOf(block: Block): Block | undefined {
    return this.node(block).parent?.block;
  }

  /** In reverse postorder. */
  childrenOf(block: Block): readonly Block[] {
    return this.node(block).children;
  }

  /** How many blocks it dominates, itself included. */
  subtreeSize(block: Block): number {
    return this.node(block).size;
  }

  /** A block dominates itself. */
  dominates(ancestor: Block, block: Block): boolean {
    const { first, size } = this.node(ancestor);
    const distance = this.node(block).first - first;
    return distance >= 0 && distance < size;
  }

  private node(block: Block): TreeNode {
    return present(this.nodes.get(block), `a path to block ${block.name}`);
  }

  private findParents(predecessors: ReadonlyMap<Block, readonly Block[]>): void {
    const [root, ...others] = this.nodes.values();
    for (let changed = true; changed;) {
      changed = false;
      for (const node of others) {
        const parent = present(predecessors.get(node.block))
          .flatMap((block) => this.nodes.get(block) ?? [])
          .filter((from) => from === root || from.parent)
          .reduce(commonAncestor);
        changed ||= parent !== node.parent;
        node.parent = parent;
      }
    }
  }

  private numberSubtrees(): void {
    const nodes = [...this.nodes.values()];
    for (const { block, parent } of nodes) parent?.children.push(block);
    for (const { parent, size } of nodes.toReversed()) if (parent) parent.size += size;
    for (const { first, children } of nodes) {
      let next = first + 1;
      for (const child of children.map((block) => this.node(block))) {
        child.first = next;
        next += child.size;
      }
    }
  }
}

function commonAncestor(left: TreeNode, right: TreeNode): TreeNode {
  while (left !== right) {
    if (left.rank > right.rank) left = present(left.parent);
    else right = present(right.parent);
  }
  return left;
}
