interface ModuleCall {
  /** `namespace/name/provider`, which names the block. */
  readonly module: string;
  readonly source: string;
  /** For a source in the registry form. */
  readonly version?: string;
  readonly submodule?: string;
}

/** A folder's name comes from the module's author, and must stay text inside the quotes. */
const quoted = (text: string) => JSON.stringify(text).replace(/([$%])\{/g, '$1$1{');

/** A `module` block that is ready to copy. */
export function moduleCall({ module, source, version, submodule }: ModuleCall): string {
  const name = ((submodule ? submodule.split('/').at(-1) : module.split('/')[1]) ?? '').replace(/\W/g, '_');
  const label = /^[a-z_]/i.test(name) ? name : `module_${name}`;
  const whole = quoted(submodule ? source.replace(/(?=\?)|$/, () => `//${submodule}`) : source);
  const lines = version ? [`source  = ${whole}`, `version = ${quoted(version)}`] : [`source = ${whole}`];
  return [`module "${label}" {`, ...lines.map((line) => `  ${line}`), '}\n'].join('\n');
}
