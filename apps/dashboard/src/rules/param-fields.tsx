import type { CatalogRule } from '@forkless/contracts';
import { Checkbox, NumberInput, TagsInput, TextInput } from '@mantine/core';
import { Prose } from '../ui/text';

type Param = CatalogRule['params'][string];
type Values = Record<string, unknown>;

/** What is not of the list's type stays text, and the API then names the fault. */
function listItem(type: Param['type'], text: string): unknown {
  if (type === 'list(number)' && Number.isFinite(Number(text))) return Number(text);
  if (type === 'list(bool)' && /^(true|false)$/.test(text)) return text === 'true';
  return text;
}

const asTexts = (value: unknown): string[] => [value ?? []].flat().map(String);

interface FieldProps {
  name: string;
  param: Param;
  value: unknown;
  error?: string;
  onChange: (value: unknown) => void;
}

function ParamField({ name, param, value, error, onChange }: FieldProps) {
  const common = { label: name, description: param.description && <Prose text={param.description} />, error };
  if (param.type === 'bool') {
    const chosen = value ?? param.default;
    return (
      <Checkbox
        {...common}
        checked={chosen === true}
        indeterminate={chosen === undefined}
        onChange={(event) => onChange(event.currentTarget.checked)}
      />
    );
  }

  const fallback = asTexts(param.default).join(', ');
  const typed = { ...common, withAsterisk: param.default === undefined, placeholder: fallback };
  if (param.type.startsWith('list(')) {
    const items = asTexts(value);
    return (
      <TagsInput
        {...typed}
        placeholder={items.length > 0 ? '' : fallback || 'Type a value, then Enter'}
        value={items}
        onChange={(texts) =>
          onChange(texts.length > 0 ? texts.map((text) => listItem(param.type, text)) : undefined)
        }
      />
    );
  }
  if (param.type === 'number') {
    return (
      <NumberInput
        {...typed}
        hideControls
        value={typeof value === 'number' ? value : asTexts(value).join('')}
        onChange={(number) => onChange(number === '' ? undefined : number)}
      />
    );
  }
  return (
    <TextInput
      {...typed}
      value={asTexts(value).join('')}
      onChange={(event) => onChange(event.currentTarget.value || undefined)}
    />
  );
}

interface ParamFieldsProps {
  params: CatalogRule['params'];
  values?: Values;
  errorOf?: (name: string) => string | undefined;
  /** A field that was left empty is absent, so that its default holds. */
  onChange: (values: Values | undefined) => void;
}

export function ParamFields({ params, values = {}, errorOf, onChange }: ParamFieldsProps) {
  function change(name: string, value: unknown): void {
    const set = Object.entries({ ...values, [name]: value }).filter(([, item]) => item !== undefined);
    onChange(set.length > 0 ? Object.fromEntries(set) : undefined);
  }
  return Object.entries(params).map(([name, param]) => (
    <ParamField
      key={name}
      name={name}
      param={param}
      value={Object.hasOwn(values, name) ? values[name] : undefined}
      error={errorOf?.(name)}
      onChange={(value) => change(name, value)}
    />
  ));
}
