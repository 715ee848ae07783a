import { isGlob } from '../glob';
import type { Replacement } from '../lines/find-lines';
import { FieldError } from './field-error';
import type { RuleEdit } from './rule-definition';

/** `expect` is a digest, or null for a file that is not there. */
export type FileAction =
  | {
      readonly op: 'write_file';
      readonly content: Uint8Array | undefined;
      readonly executable: boolean | undefined;
      readonly expect: string | null | undefined;
    }
  | { readonly op: 'remove_file'; readonly expect: string | undefined }
  | ({ readonly op: 'replace_in_file' } & Replacement);

const MAX_DEPTH = 32;
/** What git and the clients keep for themselves, and what Forkless adds to a package. */
const RESERVED =
  /^(\.git|\.terraform|forkless_modules|forkless_unpatched.*|compliancetf-manifest\.json(\.sig)?)$/i;

function pathProblem(path: string): string | undefined {
  const steps = path.split('/');
  if (steps.some((step) => ['', '.', '..'].includes(step)) || /[\\:\p{Cc}\p{Surrogate}]/u.test(path))
    return 'is no path within the package. Write one such as templates/user_data.sh';
  if (steps.length > MAX_DEPTH) return `is past the limit of ${MAX_DEPTH} nested folders. Shorten it`;
  // Windows drops a name's last dots and spaces.
  const reserved = steps.find((step) => RESERVED.test(step.replace(/[. ]+$/, '')));
  return reserved && `uses the reserved name ${reserved}. Choose another`;
}

function digestIn<Given>(op: string, expect: Given | string | number | boolean): Given | string {
  if (expect === undefined || expect === null || /^sha256:[0-9a-f]{64}$/.test(String(expect)))
    return expect as Given | string;
  throw new FieldError([op, 'expect'], 'for a file, write sha256: and the 64 digits of its digest');
}

/** A file's path and content are text, so they have no placeholders. */
export function fileActionOf({
  match: { file, ...narrowing },
  when,
  unless,
  write,
  remove,
  replace,
}: RuleEdit): FileAction {
  if (file === undefined) throw new FieldError(['write'], 'this needs a match on: file');
  const [extra] = Object.entries(narrowing).find(([, given]) => given !== undefined) ?? [];
  if (extra)
    throw new FieldError(['match', extra], `a file is matched by its whole path. Leave "${extra}" out`);
  if ([when, unless].some((tests) => tests?.has ?? tests?.schema_has))
    throw new FieldError(
      [when ? 'when' : 'unless'],
      'a file has no arguments to test. Use only "param" here',
    );
  for (const path of [file].flat()) {
    const isNamed = write?.text === undefined && write?.base64 === undefined ? true : !isGlob(path);
    const problem = isNamed ? pathProblem(path) : 'is a glob, and "write" needs one name. Spell it out';
    if (problem) throw new FieldError(['match', 'file'], `${JSON.stringify(path)} ${problem}`);
  }
  if (write) {
    const { text, base64, executable } = write;
    if ((text !== undefined && base64 !== undefined) || (text ?? base64 ?? executable) === undefined)
      throw new FieldError(['write'], 'give "text" or "base64", or only "executable"');
    const content =
      text === undefined
        ? base64 === undefined
          ? undefined
          : Buffer.from(base64, 'base64')
        : Buffer.from(text);
    return {
      op: 'write_file',
      content,
      executable,
      expect: digestIn<null | undefined>('write', write.expect),
    };
  }
  if ((replace ?? remove)?.path !== undefined)
    throw new FieldError(
      [replace ? 'replace' : 'remove', 'path'],
      'a file has no arguments. Leave "path" out',
    );
  if (replace) return { op: 'replace_in_file', from: replace.from, to: replace.to };
  if (remove !== undefined)
    return { op: 'remove_file', expect: digestIn<undefined>('remove', remove?.expect) };
  throw new FieldError(['match', 'file'], 'a file takes only "write", "replace" and "remove"');
}
