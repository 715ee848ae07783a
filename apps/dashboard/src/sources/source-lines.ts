export interface SourceHost {
  hostname: string;
  /** The host under its path prefix. */
  url: string;
}

export interface SourceCall {
  host: SourceHost;
  /** `namespace/name/provider`. */
  module: string;
  version: string;
  submodule?: string;
  rules?: readonly string[];
  ruleset?: string;
}

/** A folder's name comes from the module's author, and must stay text inside the quotes. */
const quoted = (text: string) => JSON.stringify(text).replace(/([$%])\{/g, '$1$1{');

const subdirectory = ({ submodule }: SourceCall) => (submodule ? `//${submodule}` : '');

function moduleBlock({ module, submodule }: SourceCall, lines: string[]): string {
  const name = (submodule?.split('/').at(-1) ?? module.split('/')[1] ?? '').replace(/\W/g, '_');
  const label = /^[a-z_]/i.test(name) ? name : `module_${name}`;
  return [`module "${label}" {`, ...lines.map((line) => `  ${line}`), '}\n'].join('\n');
}

export function registryForm(call: SourceCall): string {
  const address = call.ruleset ? call.module.replace('/', () => `--${call.ruleset}/`) : call.module;
  return moduleBlock(call, [
    `source  = ${quoted(`${call.host.hostname}/${address}${subdirectory(call)}`)}`,
    `version = ${quoted(call.version)}`,
  ]);
}

export function urlForm(call: SourceCall): string {
  const query = [
    `version=${encodeURIComponent(call.version)}`,
    call.ruleset && `ruleset=${encodeURIComponent(call.ruleset)}`,
    call.rules?.length && `add_rules=${call.rules.join(',')}`,
  ].filter(Boolean);
  return moduleBlock(call, [
    `source = ${quoted(`${call.host.url}/${call.module}${subdirectory(call)}?${query.join('&')}`)}`,
  ]);
}
