import type { CatalogRule } from '@forkless/contracts';
import { Checkbox, CloseButton, NumberInput, TagsInput, TextInput } from '@mantine/core';
import { Prose } from '../ui/text';
import { valueText } from './value-text';

type Param = CatalogRule['params'][string];
type Values = Record<string, unknown>;

/** What is not of the list's type stays text, and the API then names the fault. */
function listItem(type: Param['type'], text: string): unknown {
  if (type === 'list(number)' && Number.isFinite(Number(text))) return Number(text);
  if (type === 'list(bool)' && /^(true|false)$/.test(text)) return text === 'true';
  return text;
}

const asTexts = (value: unknown): string[] => [value ?? []].flat().map(String);

/** What a form knows of a field: its place in the request, and the error there. */
export interface FieldState {
  'data-path'?: string;
  error?: string;
}

interface FieldProps extends FieldState {
  name: string;
  value: unknown;
  onChange: (value: unknown) => void;
}

/** A value that was set before its parameter was renamed or removed. */
function Leftover({ name, value, onChange, ...state }: FieldProps) {
  return (
    <TextInput
      {...state}
      readOnly
      label={name}
      value={valueText(value)}
      error="The rule has no such parameter. Remove this value."
      rightSection={
        <CloseButton
          size="sm"
          aria-label={`Remove the value of ${name}`}
          onClick={() => onChange(undefined)}
        />
      }
    />
  );
}

function ParamField({ name, param, value, onChange, ...state }: FieldProps & { param: Param }) {
  const common = {
    label: name,
    description: param.description && <Prose text={param.description} />,
    ...state,
  };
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
        isDuplicate={(text, texts) => texts.includes(text)}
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
  stateOf?: (name: string) => FieldState;
  /** A field that was left empty is absent, so that its default holds. */
  onChange: (values: Values | undefined) => void;
}

export function ParamFields({ params, values = {}, stateOf, onChange }: ParamFieldsProps) {
  function change(name: string, value: unknown): void {
    const set = Object.entries({ ...values, [name]: value }).filter(([, item]) => item !== undefined);
    onChange(set.length > 0 ? Object.fromEntries(set) : undefined);
  }
  return Object.keys({ ...params, ...values }).map((name) => {
    const param = Object.hasOwn(params, name) ? params[name] : undefined;
    const field: FieldProps = {
      ...stateOf?.(name),
      name,
      value: Object.hasOwn(values, name) ? values[name] : undefined,
      onChange: (value) => change(name, value),
    };
    return param ? <ParamField key={name} param={param} {...field} /> : <Leftover key={name} {...field} />;
  });
}
