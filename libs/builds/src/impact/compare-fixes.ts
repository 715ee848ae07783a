import { posix } from 'node:path';
import type { BuildReport, FixEffect, FixEffects } from '@forkless/model';

type Report = Pick<BuildReport, 'outcomes'> | undefined;

/** The fixes whose end destroys something. An added resource is the same whichever control adds it. */
function lastingFixes(report: Report) {
  const fixes = Object.entries(report?.outcomes ?? {}).flatMap(([control, { fixes = [] }]) =>
    fixes.flatMap(({ file, address, undo, unified }) => {
      if (undo === 'reverts') return [];
      const dir = posix.dirname(file);
      const key = JSON.stringify([dir, address, undo === 'replaces' && control]);
      const written = unified
        .split('\n')
        .filter((line) => /^\+(?!\+\+ )/.test(line))
        .join('\n');
      return [[key, { control, address, dir, undo, written }] as const];
    }),
  );
  return new Map(fixes);
}

type Lasting = NonNullable<ReturnType<ReturnType<typeof lastingFixes>['get']>>;

function effectOf({ control, address, dir }: Lasting, effect: FixEffect['effect'], cause: string): FixEffect {
  const verb = effect === 'may_replace' ? 'may replace' : effect;
  const which = effect === 'replaces' ? ', if it got the fix' : '';
  const summary = `${cause} ${verb} ${address}${dir === '.' ? '' : ` in ${dir}`}${which}.`;
  return { control, resource: address, effect, summary };
}

/** What the next apply destroys when a call goes from one build to the other. Undefined for nothing. */
export function compareFixes(before: Report, after: Report): FixEffects | undefined {
  const [was, will] = [lastingFixes(before), lastingFixes(after)];
  const now = [...was].flatMap(([key, fix]) => {
    const next = will.get(key);
    if (!next) return effectOf(fix, fix.undo, `Ending the fix of ${fix.control}`);
    // An argument that replaces is ignored on a live resource, so only an added one feels a new value.
    const isRewritten = fix.undo === 'deletes' && next.written !== fix.written;
    return isRewritten ? effectOf(fix, 'may_replace', `Changing the fix of ${fix.control}`) : [];
  });
  const later = [...will].flatMap(([key, fix]) =>
    was.has(key) ? [] : effectOf(fix, fix.undo, `Ending the fix of ${fix.control} later`),
  );
  return now.length + later.length > 0 ? { now, later } : undefined;
}
