export const findingTitles = {
  not_installed: 'The call is not installed as the configuration writes it',
  not_from_forkless: 'The module is not from Forkless',
  bad_signature: "The manifest's signature does not hold",
  other_organization: 'The module was built for another organization',
  wrong_package: 'The installed package is not the one that the call names',
  unpatched_directory: 'The call uses a directory that was not patched',
  file_edited: 'A file was edited',
  file_removed: 'A file was removed',
  file_added: 'A file was added',
  override_added: 'An override file was added',
  older_baseline: 'The module was built under an older Baseline',
  policy_changed: 'A download would get other rules or controls today',
  lapsed_waiver: 'A waiver has lapsed',
  withdrawn_version: 'An installed version is withdrawn',
  only_warns: 'A control only warns',
  reserved_input: 'The call sets an input that only Forkless may set',
  unpatched_call: 'A nested call installs code that was not patched',
} as const;

export type FindingCode = keyof typeof findingTitles;

export interface Finding {
  readonly code: FindingCode;
  /** The cause and the cure. */
  readonly message: string;
  /** From the package's root. */
  readonly path?: string;
}

export const REFRESH = 'Run `terraform get -update` (or `tofu get -update`).';
