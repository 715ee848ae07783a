const CONFIG_NAME = /^([^.].*?)\.(tf|tofu)(\.json)?$/s;

/** What a file's name says of it, or undefined for a file that no client reads as code. */
export function configName(path: string) {
  const [, stem, dialect, json] = CONFIG_NAME.exec(path.slice(path.lastIndexOf('/') + 1)) ?? [];
  if (stem === undefined) return undefined;
  const override = stem === 'override' || stem.endsWith('_override');
  return { stem, tofu: dialect === 'tofu', json: json !== undefined, override };
}

/** Whether Terraform or OpenTofu loads the file as part of the module in its folder. */
export const isConfigFile = (path: string): boolean => configName(path) !== undefined;

export const isOverrideFile = (path: string): boolean => configName(path)?.override === true;
