import {
  type DeclaredCall,
  declaredCallsIn,
  editCalls,
  isConfigFile,
  type WrittenCall,
} from '@forkless/engine/reader';
import { encodeSource } from '@forkless/hcl';
import { callBlockIn, type Place, TERRAGRUNT_FILE } from '../sources/source-files';
import { shownSource } from '../sources/source-parts';
import { changeSinceInit } from '../verify/check-record';
import { isSameSource } from '../verify/same-source';
import type { Remarks, ServedCall } from './model';

/** A call, and the local source that it gets. */
export interface Pointer {
  readonly call: ServedCall;
  readonly source: string;
}

export type Change = Place & { readonly from: string; readonly to: string };

type Texts = ReadonlyMap<string, string>;

/**
 * One directory's files with these calls pointed at their copies. A call may be spread over override files and over a
 * file for each client. Every one of its blocks is rewritten, since a `version` left in any fails `init`.
 */
export function pointCalls(
  before: Texts,
  pointers: ReadonlyMap<string, Pointer>,
  remarks: Remarks,
): { after: Texts; changed: Change[] } {
  const changed: Change[] = [];
  const editOf = (file: string, { name, line, source }: WrittenCall) => {
    const pointer = pointers.get(name);
    if (!pointer) return undefined;
    if (source) {
      changed.push({ file, line, name, from: shownSource(source.value), to: pointer.source });
      warnOfSource(`${file}:${line}`, source.value, pointer.call, remarks);
    }
    return { source: pointer.source, version: null };
  };
  const after = new Map(
    [...before].map(([file, text]) => [
      file,
      editCalls(text, file, (call) => editOf(file, call), callBlockIn(file)),
    ]),
  );

  // Read as each client merges them, the files must have named what is installed, and now name the copy alone.
  const modules = [...pointers.values()].filter(({ call }) => call.address !== TERRAGRUNT_FILE);
  const [was, is] = modules.length > 0 ? [declaredIn(before), declaredIn(after)] : [];
  for (const { call, source } of modules) {
    const refuse = (code: string, message: string) =>
      remarks.problems.push({ call: call.address, code, message });
    const [old, now] = [was?.get(call.name), is?.get(call.name)];
    if (
      !old ||
      !now ||
      now.sources.some((each) => each !== source) ||
      now.versions.some((each) => each !== null)
    ) {
      const plain = shownSource(call.installed.source);
      refuse('computed_source', `Its source is not a plain string. Write it as "${plain}".`);
    } else if (!fitsEachClient(old, call)) {
      refuse(
        'clients_differ',
        'Terraform and OpenTofu read different sources or versions for it, and only one is installed. Give it the same in both files.',
      );
    } else if (old.versions.includes(undefined)) {
      const message = `${call.address}: its version is computed. From now on it is ${call.manifest.module.version}, whatever the variables say.`;
      remarks.warnings.push({ code: 'computed_version', message });
    }
  }
  return { after, changed };
}

function warnOfSource(
  place: string,
  written: string,
  { address, installed }: ServedCall,
  { warnings }: Remarks,
): void {
  if (shownSource(written) !== written) {
    const message = `${place}: the old source held a token, which may still be in your git history. Revoke it.`;
    warnings.push({ code: 'token_in_source', message });
  }
  if (!isSameSource(written, installed.source)) {
    const message = `${place}: an override file replaces this source of ${address}. Both now name the copy of what is installed.`;
    warnings.push({ code: 'overridden_source', message });
  }
}

function declaredIn(texts: Texts): Map<string, DeclaredCall> {
  const code = [...texts]
    .filter(([file]) => isConfigFile(file))
    .map(([file, text]) => [file, { content: encodeSource(text), executable: false }] as const);
  return new Map(declaredCallsIn(new Map(code)).map((call) => [call.name, call]));
}

function fitsEachClient(declared: DeclaredCall, { installed }: ServedCall): boolean {
  const record = { Key: installed.key, Source: installed.source, Version: installed.version ?? '', Dir: '' };
  return declared.sources.every(
    (source, index) =>
      !changeSinceInit(record, { ...declared, sources: [source], versions: [declared.versions[index]] }),
  );
}
