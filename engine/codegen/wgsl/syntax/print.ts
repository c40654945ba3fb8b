import { withLocation } from './comments.ts';
import type { Variable } from './expression.ts';
import { placeDeclarations } from './scopes.ts';
import type { Body, FunctionBody, Statement } from './statement.ts';

function indent(lines: readonly string[]): string[] {
  return lines.map((line) => `  ${line}`);
}

export function braced(head: string, lines: readonly string[]): string[] {
  return [`${head} {`, ...indent(lines), '}'];
}

/** The lines of a function's body. A barrier is spelled as `barrier` says. */
export function printBody({ parameters, statements }: FunctionBody, barrier: readonly string[]): string[] {
  const declarations = placeDeclarations(statements);

  const printAll = (body: Body): string[] =>
    body.flatMap((statement) => {
      const declared = declarations.get(statement)?.filter((variable) => !parameters.includes(variable)) ?? [];
      const ahead = declared.filter((variable) => !('variable' in statement) || statement.variable !== variable);
      // The lines of an inner body have locations of their own.
      const lines = printOne(statement, declared).map((line, index) =>
        index === 0 || statement.kind === 'barrier' ? withLocation(line, statement.location) : line,
      );
      return [...ahead.map(({ name, type }) => `var ${name}: ${type};`), ...lines];
    });

  const printOne = (statement: Statement, declared: readonly Variable[]): readonly string[] => {
    switch (statement.kind) {
      case 'define':
      case 'assign': {
        const keyword = statement.kind === 'define' ? 'let ' : 'var ';
        const { variable, value } = statement;
        return [`${declared.includes(variable) ? keyword : ''}${variable.name} = ${value.text};`];
      }
      case 'effect':
        return [`${statement.action.text};`];
      case 'barrier':
        return barrier;
      case 'if': {
        const [head, then] = [`if (${statement.condition.text})`, printAll(statement.then)];
        if (statement.otherwise.length > 0) {
          return [`${head} {`, ...indent(then), ...braced('} else', printAll(statement.otherwise))];
        }
        return then.length === 1 && !statement.then[0]?.location
          ? [`${head} { ${then.join('')} }`]
          : braced(head, then);
      }
      case 'switch': {
        const arms = statement.arms.flatMap(({ selectors, body }) =>
          braced(selectors.includes('default') ? 'default' : `case ${selectors.join(', ')}`, printAll(body)),
        );
        return braced(`switch (${statement.value.text})`, arms);
      }
      case 'loop':
        return braced('loop', printAll(statement.body));
      case 'return':
        return [statement.value ? `return ${statement.value.text};` : 'return;'];
      default:
        return [`${statement.kind};`];
    }
  };

  return printAll(statements);
}
