import { binary, call, conditional, toCode, type Code, type CodeOf } from '../code/code';
import { oneLine } from '../code/one-line';
import { usesName } from '../code/references';
import { mapChildren, withLoopBody } from '../code/traverse';
import { not } from '../compile/formula';

/** Shorter code is easier to read where it stands than under a name. */
const MIN_LENGTH = 100;

/** Where a part stands in its condition. */
interface Context {
  /** What holds wherever it is evaluated. A local is always evaluated, so it must repeat these. */
  readonly guards: readonly Code[];
  /** Names that a local cannot see. */
  readonly bound: readonly string[];
}

interface Part {
  readonly guards: readonly Code[];
  uses: number;
  reference?: Code;
}

/**
 * The conditions, with a reference in place of each long part that they repeat. `declare` makes the local for
 * one. `guards` is what holds wherever the conditions are evaluated.
 */
export function withSharedParts(
  conditions: readonly { readonly code: Code; readonly guards: readonly Code[] }[],
  declare: (value: Code, part: Code) => Code,
): Code[] {
  const parts = new Map<string, Part[]>();

  function partAt(code: Code, { guards, bound }: Context): Part | undefined {
    const line = oneLine(code);
    if (line.length < MIN_LENGTH || bound.some((name) => usesName(code, name))) return undefined;
    const known = parts.get(line) ?? [];
    const holds = new Set(guards.map((guard) => oneLine(guard)));
    const same = known.find((part) => part.guards.every((guard) => holds.has(oneLine(guard))));
    if (same || guards.some((guard) => bound.some((name) => usesName(guard, name)))) return same;
    const part = { guards, uses: 0 };
    parts.set(line, [...known, part]);
    return part;
  }

  function count(code: Code, context: Context): Code {
    const part = partAt(code, context);
    return part && ++part.uses > 1 ? code : mapParts(code, context, count);
  }

  function share(code: Code, context: Context): Code {
    const part = partAt(code, context);
    if (!part || part.uses < 2) return mapParts(code, context, share);
    part.reference ??= declare(
      part.guards.reduceRight(
        (inner, guard) => conditional(guard, inner, null),
        mapParts(code, context, share),
      ),
      code,
    );
    return part.reference;
  }

  const bound = ['each', 'count'];
  for (const { code, guards } of conditions) count(code, { guards, bound });
  return conditions.map(({ code, guards }) => share(code, { guards, bound }));
}

type Visit = (code: Code, context: Context) => Code;

/** Maps the children that are whole values and that fail the plan when they fail. */
function mapParts(code: Code, context: Context, visit: Visit): Code {
  const under = (guard: Code): Context => ({ ...context, guards: [...context.guards, guard] });
  if (oneLine(code).length < MIN_LENGTH || 'object' in code) return code;
  if (code.kind === 'call' && ['try', 'can'].includes(code.name)) return code;
  if (code.kind === 'for') return mapLoop(code, context, visit);
  // Newer clients skip the right side where the left one decides, and a module may rely on it.
  if (code.kind === 'binary' && (code.operator === '&&' || (code.operator === '||' && !code.alternatives)))
    return code;
  if (code.kind !== 'conditional') return mapChildren(code, (child) => visit(child, context));
  const { condition, whenTrue, whenFalse } = code;
  return conditional(
    visit(condition, context),
    visit(whenTrue, under(condition)),
    visit(whenFalse, under(toCode(not(condition)))),
  );
}

function mapLoop(code: CodeOf<'for'>, context: Context, visit: Visit): Code {
  const { collection, condition, keyName, valueName } = code;
  const inner = {
    guards: [
      ...context.guards,
      binary(call('length', collection), '>', 0),
      ...(condition ? [condition] : []),
    ],
    bound: [...context.bound, valueName, ...(keyName ? [keyName] : [])],
  };
  return withLoopBody({ ...code, collection: visit(collection, context) }, (part) =>
    part === condition ? part : visit(part, inner),
  );
}
