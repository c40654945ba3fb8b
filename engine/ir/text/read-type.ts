import { F32, F64, intType, PTR, VOID, type Type } from '../types.ts';
import { Tokens } from './tokens.ts';

const SIMPLE_TYPES = new Map<string, Type>([
  ['void', VOID],
  ['ptr', PTR],
  ['float', F32],
  ['double', F64],
]);

export function startsType(token: string): boolean {
  return SIMPLE_TYPES.has(token) || /^(i\d+$|[[<{%]|(half|bfloat|fp128|metadata)$)/.test(token);
}

export class TypeReader {
  private readonly named = new Map<string, Type>();

  /** `definitions` are the module's `%name = type ...` lines. */
  constructor(private readonly definitions: ReadonlyMap<string, string>) {}

  read(tokens: Tokens): Type {
    if (!startsType(tokens.peek())) throw tokens.error('a type');
    const token = tokens.next();
    if (/^i\d+$/.test(token)) return intType(Number(token.slice(1)));
    if (token === '{' || (token === '<' && tokens.accept('{'))) {
      const fields = tokens.list('}', () => this.read(tokens));
      if (token === '<') tokens.expect('>');
      return { kind: 'struct', fields, packed: token === '<' };
    }
    if (token === '[' || token === '<') {
      const length = tokens.number();
      tokens.expect('x');
      const element = this.read(tokens);
      tokens.expect(token === '[' ? ']' : '>');
      return { kind: token === '[' ? 'array' : 'vector', length, element };
    }
    const type = SIMPLE_TYPES.get(token) ?? this.named.get(token) ?? this.define(token);
    if (!type) throw tokens.error(`a type that devices have, not '${token}',`);
    return type;
  }

  private define(name: string): Type | undefined {
    const definition = this.definitions.get(name);
    if (definition === undefined) return undefined;
    const type = this.read(new Tokens(definition.slice(`${name} = type `.length)));
    this.named.set(name, type);
    return type;
  }
}
