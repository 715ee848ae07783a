import { posix } from 'node:path';
import { builtInFrameworks } from '@forkless/catalog';
import { type Manifest, minClient, type ResolvedPolicy } from '@forkless/model';
import { weakest } from '../control-parts';
import type { Outcomes } from '../outcomes';
import { definitionOf } from '../patch-one';
import { canonicalJson } from '../rules-hash';
import { type ManifestScope, within } from './scope';
import { waiverEntry, waiverOf } from './waiver-entry';

const sorted = (value: object) => JSON.parse(canonicalJson(value)) as Record<string, unknown>;

function clausesOf(id: string, { frameworks }: ResolvedPolicy): Record<string, string[]> {
  const clauses = frameworks.flatMap((framework) => {
    const mapping = builtInFrameworks().get(framework.label);
    const found = mapping?.controls[id] ?? mapping?.optInControls[id];
    return found ? [[framework.id, [...found]] as [string, string[]]] : [];
  });
  return Object.fromEntries(clauses);
}

/** The control's entry, if it has any bearing on the scope. */
export function controlEntries(
  scope: ManifestScope,
  result: Outcomes['controls'][number],
  policy: ResolvedPolicy,
): Manifest['controls'] {
  const { control } = result;
  const { id, leftOut, exemptions = [] } = control;
  const { changes, appliesIn } = within(scope, result);
  if (!leftOut && changes.length === 0 && appliesIn.length === 0) return [];

  const parts = result.parts.filter((part) => part.appliesIn.some(scope.hasDir));
  const fixes = parts.flatMap((part) => part.fixes).filter(({ file }) => scope.hasFile(file));
  const files = [...new Set([...changes, ...fixes].map(({ file }) => file))].sort();
  const isHere = files.some((file) => posix.dirname(file) === scope.path);
  const { mode, warnedBy } = weakest(control, parts);
  const warnsIn = appliesIn.filter((dir) =>
    parts.some((part) => part.control.mode === 'warn' && part.appliesIn.includes(dir)),
  );
  const hasCheckBlock =
    changes.some(({ file }) => warnsIn.includes(posix.dirname(file))) || fixes.some((fix) => fix.new_only);
  const declaredIn = appliesIn.filter((dir) => parts.some((part) => part.declaredIn.includes(dir)));
  const checked = isHere ? 'enforced' : files.length > 0 ? 'delegated' : 'already_satisfied';
  const { title, description } = definitionOf(control);
  return [
    {
      control_id: id,
      name: title,
      description,
      status: leftOut?.outcome ?? (declaredIn.length > 0 ? 'declared' : checked),
      clauses_by_framework: clausesOf(id, policy),
      files_modified: files,
      applies_in: appliesIn,
      changes,
      waiver: waiverOf(leftOut),
      mode: mode ?? 'block',
      warned_by: warnedBy ?? null,
      warns_in: warnsIn,
      ...(declaredIn.length > 0 && { declared_in: declaredIn }),
      params: sorted((parts[0]?.control ?? control).params ?? {}),
      fixes: fixes.map(({ unified, ...fix }) => fix),
      exemptions: exemptions.map(({ where, waiver }) => ({
        where: sorted(where),
        waiver: waiverEntry(waiver),
      })),
      min_client: files.length === 0 ? null : minClient[hasCheckBlock ? 'check' : 'precondition'],
    },
  ];
}
