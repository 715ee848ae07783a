import type { CatalogRule } from '@forkless/contracts';
import { plainText } from '../terminal/style';
import { columns, lines } from '../terminal/text';

export function paramsText(declared: CatalogRule['params']): string | false {
  const params = Object.entries(declared).map(([name, { type, description = '', default: fallback }]) => [
    `  ${name}`,
    type,
    fallback === undefined
      ? 'required'
      : fallback === null
        ? 'optional'
        : `default ${JSON.stringify(fallback)}`,
    description,
  ]);
  return params.length > 0 && `\nParameters:\n${plainText(lines(...columns(params)))}`;
}
