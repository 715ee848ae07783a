import { argumentsOfCall, describeModule, type PackageFiles, type RemoteCall } from '@forkless/engine';
import { Refusal, shown } from '@forkless/model';
import { withCallees } from './layout';
import { type PackageNode, patchedFiles } from './package-node';

/** The rules that changed a whole file of the package, or a block that `isWanted` takes. */
const rulesChanging = ({ patched }: PackageNode, isWanted: (address: string) => boolean): string[] =>
  patched.rules
    .filter(({ changes }) => changes.some(({ file, address }) => address === file || isWanted(address)))
    .map(({ rule }) => rule);

/** Most rules only add optional inputs, and then the caller, which is often large, need not be read again. */
function rulesNarrowing(node: PackageNode, subdir: string): string[] {
  const rules = rulesChanging(node, (address) => address.startsWith('var.'));
  if (rules.length === 0) return [];
  const required = (files: PackageFiles) =>
    new Map(describeModule(files, subdir).inputs.map((input) => [input.name, input.required]));
  const [was, is] = [required(node.files), required(patchedFiles(node))];
  const isNarrower = [...was.keys(), ...is.keys()].some(
    (name) => !is.has(name) || (is.get(name) && !was.get(name)),
  );
  return isNarrower ? rules : [];
}

function misfits(files: PackageFiles, call: RemoteCall, called: PackageFiles, subdir: string): string[] {
  const given = argumentsOfCall(files, call);
  if (!given) return [];
  const { inputs } = describeModule(called, subdir);
  return [
    ...given
      .filter((argument) => !inputs.some(({ name }) => name === argument))
      .map((name) => `does not take ${shown(name)}`),
    ...inputs
      .filter(({ name, required }) => required && !given.includes(name))
      .map(({ name }) => `requires ${shown(name)}`),
  ];
}

/** The engine sees one package at a time, so only here does it show that rules broke a call from one to another. */
export function misfitCall(root: PackageNode): Refusal | undefined {
  for (const node of withCallees(root)) {
    for (const link of node.links) {
      if (!link.target) continue;
      const { call, target, subdir } = link;
      const rules = new Set([
        ...rulesChanging(node, (address) => address === `module.${call.name}`),
        ...rulesNarrowing(target, subdir),
      ]);
      if (rules.size === 0) continue;
      const found = misfits(patchedFiles(node), call, patchedFiles(target), subdir);
      const upstreams = found.length > 0 ? misfits(node.files, call, target.files, subdir) : [];
      const misfit = found.find((each) => !upstreams.includes(each));
      if (misfit === undefined) continue;
      return new Refusal(
        'rule_failed',
        `In ${node.label}, the call ${shown(call.name)} in ${call.file} would not fit ${target.label}, which ${misfit}. Change the rule ${[...rules].join(' or ')}, or limit it to other versions.`,
      );
    }
  }
  return undefined;
}
