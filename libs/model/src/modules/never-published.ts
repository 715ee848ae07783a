import { z } from 'zod';

export const leftOutFileSchema = z.object({ path: z.string(), reason: z.string() });
export type LeftOutFile = z.infer<typeof leftOutFileSchema>;

const STATE = 'state, which can hold secrets';
const PLAN = 'a plan, which can hold secrets';

const BY_NAME: readonly (readonly [RegExp, string])[] = [
  [/\.tfstate/, STATE],
  [/(^|\.)tfplan(\.(json|bin|binary|out|txt))?$/, PLAN],
  [
    /\.(tf|tofu)vars(\.json)?(\.(bak|backup|old|orig))?$/,
    'values for a root configuration, which can hold secrets',
  ],
  [
    /^(\.(terraform|tofu|net|env)rc|terraform\.rc|\.env)$|\.tfrc(\.json)?$/,
    'settings that can hold credentials',
  ],
  [/^crash(\..+)?\.log$/, 'a crash log, which can hold secrets'],
  [/^\.(terraform|terraform\.d|terraform\.lock\.hcl|terragrunt-cache)$/, 'written by init'],
  [/^\.(git|hg|svn)$/, 'version control'],
  [/^\.ds_store$/, 'written by macOS'],
];
/** Such as `bucket.tfstate.tf`: the module would not be the same without it. */
const CODE = /^[^.].*\.(tf|tofu)$/;

/** Why a file or folder of this name is left out of what is published, if it is. */
export function whyNameIsLeftOut(name: string): string | undefined {
  const lowered = name.toLowerCase();
  return CODE.test(name) ? undefined : BY_NAME.find(([pattern]) => pattern.test(lowered))?.[1];
}

/** The same for a plan or a state under any other name, as after `plan -out=next` or `state pull > old.json`. */
export function whyContentIsLeftOut(content: Uint8Array): string | undefined {
  const head = String.fromCharCode(...content.subarray(0, 512));
  // A zip whose first entry has this name.
  if (head.startsWith('PK\x03\x04') && head.startsWith('\x06\0', 26) && head.startsWith('tfplan', 30))
    return PLAN;
  // Without spacing, a byte order mark, and the zeros of the UTF-16 that PowerShell writes.
  const json = head.replace(/[^!-~]/g, '');
  if (/^\{"version":\d+,("terraform_version":"[^"]*",)?"serial":/.test(json)) return STATE;
  if (!/^\{"format_version":"[\d.]+","terraform_version":/.test(json)) return undefined;
  return json.includes(',"values":{"') && !json.includes('"planned_values"') ? STATE : PLAN;
}
