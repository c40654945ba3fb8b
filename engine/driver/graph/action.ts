import type { Target } from '../command/targets.ts';
import type { Input } from '../inputs.ts';

/** What a node is for. DPC++ gives several of these one name: `linker` stands for many. */
export type Role =
  | 'source'
  | 'linked-file'
  | 'device-library'
  | 'unbundle-library'
  | 'append-footer'
  | 'preprocess'
  | 'compile-host'
  | 'compile-device'
  | 'await-device'
  | 'hand-over'
  | 'generate-host'
  | 'assemble-host'
  | 'bundle'
  | 'unbundle'
  | 'convert-spirv'
  | 'trial-link'
  | 'find-dependencies'
  | 'gather-device'
  | 'gather-libraries'
  | 'link-device'
  | 'post-link'
  | 'edit-table'
  | 'generate-image'
  | 'vendor-tool'
  | 'native-object'
  | 'wrap'
  | 'wrap-all'
  | 'compile-wrapper'
  | 'pack-libraries'
  | 'keep-ir'
  | 'package'
  | 'embed'
  | 'link-program'
  | 'attach-images'
  | 'link-host'
  | 'link-everything';

/** A node of the graph. Two nodes are the same only if they are one object. */
export interface Action {
  readonly role: Role;
  /** DPC++'s names for the step and for the type of its result. */
  readonly kind: string;
  readonly type: string;
  readonly inputs: readonly Action[];
  /** Absent where DPC++ prints none: without `-fsycl`, and for a few nodes that serve every target. */
  readonly side?: 'host' | 'device';
  readonly target?: Target;
  /** What an `offload` node says that its device input is for, where that need not be the input's own target. */
  readonly boundTo?: Target;
  /** What an `input` node names. */
  readonly file?: string;
  /** The input of the command that a node reads, or is compiling. */
  readonly origin?: Input;
}

/** A node that nothing else uses, and the file that it writes, if any. */
export interface Root {
  readonly action: Action;
  readonly output?: string;
}

/** Makes the nodes of the host, or of one target. */
export class Lane {
  constructor(private readonly place: Pick<Action, 'side' | 'target'>) {}

  static of(target: Target): Lane {
    return new Lane({ side: 'device', target });
  }

  input(role: Role, file: string, type: string, origin?: Input): Action {
    return { role, kind: 'input', type, inputs: [], file, origin, ...this.place };
  }

  step(role: Role, kind: string, type: string, ...inputs: Action[]): Action {
    return { role, kind, type, inputs, origin: inputs[0]?.origin, ...this.place };
  }

  /** Marks a device result as an input of the host's side. */
  handOver(action: Action, type = action.type): Action {
    return this.step('hand-over', 'offload', type, action);
  }
}

export const NO_LANE = new Lane({});

/** The target that an `offload` node names for each of its inputs. Undefined stands for the host. */
export function bindingsOf({ inputs, boundTo }: Action): (Target | undefined)[] {
  return inputs.map(({ target }) => target && (boundTo ?? target));
}

/** Whether DPC++ runs a tool for it. */
export function isJob({ kind }: Action): boolean {
  return kind !== 'input' && kind !== 'offload' && kind !== 'preprocessor';
}

/** Every node, in the order that DPC++ numbers them: each after its inputs. */
export function actionsOf(roots: readonly Root[]): Action[] {
  const seen = new Set<Action>();
  const visit = (action: Action): void => {
    if (seen.has(action)) return;
    action.inputs.forEach(visit);
    seen.add(action);
  };
  for (const { action } of roots) visit(action);
  return [...seen];
}
