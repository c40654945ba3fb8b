/** Puts a probe before each access of a kernel. A probe gives the address to use, which for a bad access is a harmless one. */
import { SINK, Use, ZEROS } from '../../check/abi.ts';
import { accessesOf, bulkOperationOf, isAtomic } from '../../ir/analysis/accesses.ts';
import type { Builder } from '../../ir/builder.ts';
import type { AtomicOrdering, Instruction, IrFunction, Value } from '../../ir/ir.ts';
import { operand, resultOf, rewriteInstructions } from '../../ir/rewrite.ts';
import { bitWidth, I1, I32, I64, intType, PTR, storeSize, type Type } from '../../ir/types.ts';
import { constant, i32 } from '../../ir/values.ts';
import { Doubts } from './doubts.ts';
import { PointerTargets, type Target } from './pointer-targets.ts';
import { callForEffect, library, probe, valuesOf, type Sites } from './probe-calls.ts';
import type { Marks } from './take-marks.ts';

export const REGION_OF = library('region_of');

const Trait = { usesValue: 1, acquires: 2, releases: 4 } as const;

export function addAccessProbes(fn: IrFunction, marks: Marks, sites: Sites): void {
  const targets = new PointerTargets(fn, marks);
  const doubts = new Doubts(fn, marks.scalars, targets);

  rewriteInstructions(fn, (instruction, builder) => {
    const site = (): number => sites.numberOf(instruction.location);
    for (const doubt of doubts.usedBy(instruction)) callForEffect(builder, probe('use'), doubt, site());
    doubts.pass(instruction, builder);
    if (instruction.op === 'fence') callForEffect(builder, library('fence'), traitsOf(instruction.ordering));
    else if (accessesOf(instruction).length > 0) new Prober(instruction, builder, site(), targets, doubts).probe();
    return undefined;
  });
}

function traitsOf(ordering: AtomicOrdering): number {
  const isBoth = ordering === 'acq_rel' || ordering === 'seq_cst';
  return (
    (isBoth || ordering === 'acquire' ? Trait.acquires : 0) | (isBoth || ordering === 'release' ? Trait.releases : 0)
  );
}

/** A pointer after the checks that need no shadow. */
interface Bounded {
  readonly address: Value;
  /** Present when the memory has a shadow. */
  readonly region?: Value;
  readonly isOutside?: Value;
}

class Prober {
  constructor(
    private readonly access: Instruction,
    private readonly builder: Builder,
    private readonly site: number,
    private readonly targets: PointerTargets,
    private readonly doubts: Doubts,
  ) {}

  probe(): void {
    const { access } = this;
    if (bulkOperationOf(access)) this.bulk();
    else if (isAtomic(access)) this.atomic(access.ordering);
    else if (access.op === 'load') this.load();
    else this.store();
  }

  private load(): void {
    const { access, builder } = this;
    const bytes = storeSize(resultOf(access).type);
    const { address, region } = this.bound(0, i32(bytes), Use.read);
    const doubt = this.doubts.of(access.result);
    if (!region) return;
    if (!doubt) return this.redirect(0, this.call(probe('read'), I32, address, region, bytes, this.site));
    const both = this.call(probe('fetch'), I64, address, region, bytes, this.site);
    builder.append({ op: 'trunc', result: doubt, operands: [builder.binary('lshr', both, constant(I64, 32))] });
    this.redirect(0, builder.cast('trunc', both, I32));
  }

  private store(): void {
    const value = operand(this.access, 0);
    const bytes = storeSize(value.type);
    const { address, region } = this.bound(1, i32(bytes), Use.write);
    if (!region) return;
    const doubt = this.doubts.usedBy(this.access).length > 0 ? undefined : this.doubts.of(value);
    this.redirect(1, this.call(probe('write'), I32, address, region, bytes, this.site, this.bitsOf(value), doubt ?? 0));
  }

  private atomic(ordering: AtomicOrdering): void {
    const { access } = this;
    const index = access.op === 'store' ? 1 : 0;
    const bytes = storeSize((access.result ?? operand(access, 0)).type);
    const use = access.op === 'load' ? Use.atomicRead : Use.atomicWrite;
    const { address, region } = this.bound(index, i32(bytes), use);
    if (!region) return;
    const overwrites = access.op === 'store' || (access.op === 'atomicrmw' && access.operation === 'xchg');
    const traits =
      (traitsOf(ordering) & ~(access.op === 'store' ? Trait.acquires : 0)) | (overwrites ? 0 : Trait.usesValue);
    this.redirect(index, this.call(probe('atomic'), I32, address, region, bytes, this.site, use, traits));
  }

  /** A bad one moves nothing. */
  private bulk(): void {
    const { access, builder } = this;
    const { type } = operand(access, 2);
    let bytes = type === I32 ? operand(access, 2) : builder.cast('trunc', operand(access, 2), I32);
    const to = this.bound(0, bytes, Use.write);
    const from = bulkOperationOf(access) === 'memset' ? undefined : this.bound(1, bytes, Use.read);
    for (const side of [to, from]) if (side?.isOutside) bytes = builder.select(side.isOutside, i32(0), bytes);
    if (from && (to.region ?? from.region)) {
      bytes = this.call(
        library('copy'),
        I32,
        to.address,
        to.region ?? 0,
        from.address,
        from.region ?? 0,
        bytes,
        this.site,
      );
    } else if (to.region) {
      const byte = builder.cast('zext', operand(access, 1), I32);
      bytes = this.call(library('set'), I32, to.address, to.region, bytes, this.site, byte);
    }
    access.operands[2] = type === I32 ? bytes : builder.cast('zext', bytes, type);
  }

  /** Checks the subscripts that led to an operand, and a private variable's bounds. */
  private bound(index: number, bytes: Value, use: number): Bounded {
    const { access, builder, site } = this;
    const pointer = operand(access, index);
    const target = this.targets.targetOf(pointer);
    const root = target.kind === 'shadowed' ? this.word(target.root) : i32(0);
    let isOutside: Value | undefined;
    for (const { index: subscript, size, dimension } of this.targets.subscriptsOf(pointer)) {
      callForEffect(builder, probe('index'), subscript, size, dimension, root, site, use);
      const fails = builder.compare('uge', subscript, size);
      isOutside = isOutside ? builder.binary('or', isOutside, fails) : fails;
    }
    if (target.kind === 'variable' && site > 0 && !staysInside(target, bytes)) {
      const offset = builder.binary('sub', this.word(pointer), this.word(target.start));
      const overruns = builder.compare('ugt', bytes, builder.binary('sub', i32(target.size), offset));
      const fails = builder.binary('or', builder.compare('ugt', offset, i32(target.size)), overruns);
      const isNews = isOutside ? builder.select(isOutside, constant(I1, 0), fails) : fails;
      callForEffect(builder, probe('variable'), builder.cast('zext', isNews, I32), offset, target.size, site, use);
      isOutside = isOutside ? builder.binary('or', isOutside, fails) : fails;
    }
    const harmless = builder.cast('inttoptr', i32(use === Use.read ? ZEROS : SINK), PTR);
    const bounded = isOutside && !bulkOperationOf(access) ? builder.select(isOutside, harmless, pointer) : pointer;
    access.operands[index] = bounded;
    const region = target.kind === 'shadowed' ? this.call(REGION_OF, PTR, root) : undefined;
    return { address: this.word(bounded), region, isOutside };
  }

  /** For telling whether a store changes memory. The library ignores it for a value of more than 8 bytes. */
  private bitsOf(value: Value): Value {
    const { builder } = this;
    const { type } = value;
    if (type.kind === 'ptr') return builder.cast('ptrtoint', value, I64);
    if (type.kind === 'struct' || type.kind === 'array' || bitWidth(type) > 64) return constant(I64, 0);
    const bits = type.kind === 'int' ? value : builder.cast('bitcast', value, intType(bitWidth(type)));
    const wide = bits.type === I64 ? bits : builder.cast('zext', bits, I64);
    return builder.value({ op: 'freeze' }, I64, [wide]);
  }

  private redirect(index: number, address: Value): void {
    this.access.operands[index] = this.builder.cast('inttoptr', address, PTR);
  }

  private word(pointer: Value): Value {
    return this.builder.cast('ptrtoint', pointer, I32);
  }

  private call(callee: string, type: Type, ...operands: (Value | number)[]): Value {
    return this.builder.call(callee, type, valuesOf(operands));
  }
}

function staysInside({ offset, size }: Target & { kind: 'variable' }, bytes: Value): boolean {
  return offset !== undefined && offset >= 0 && bytes.kind === 'constant' && offset + Number(bytes.bits) <= size;
}
