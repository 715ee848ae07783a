import type { CatalogRule } from '@forkless/contracts';
import type { BaselineConfig } from '@forkless/model';
import { Button, Checkbox, CloseButton, Group, MultiSelect, NativeSelect, TextInput } from '@mantine/core';
import { errorAt, type FieldError } from '../api/field-errors';
import { idOptions } from '../rules/id-options';
import { Panel } from '../ui/page';

interface FieldsProps {
  config: BaselineConfig;
  errors: readonly FieldError[];
  change: (changes: Partial<BaselineConfig>) => void;
}

type Allowed = NonNullable<BaselineConfig['allowed_modules']>;

interface AllowedProps extends Pick<FieldsProps, 'errors'> {
  allowed: Allowed;
  onChange: (allowed: Allowed) => void;
}

function AllowedModules({ allowed, errors, onChange }: AllowedProps) {
  return (
    <>
      {allowed.map((item, index) => (
        <Group key={index} gap="xs" wrap="nowrap" align="flex-start">
          <TextInput
            flex={2}
            aria-label={`Allowed modules ${index + 1}`}
            placeholder="terraform-aws-modules/*/aws"
            value={item.module}
            error={errorAt(errors, `allowed_modules.${index}.module`)}
            onChange={(event) =>
              onChange(allowed.with(index, { ...item, module: event.currentTarget.value }))
            }
          />
          <TextInput
            flex={1}
            aria-label={`Allowed versions ${index + 1}`}
            placeholder="Any version"
            value={item.versions ?? ''}
            error={errorAt(errors, `allowed_modules.${index}.versions`)}
            onChange={(event) =>
              onChange(allowed.with(index, { ...item, versions: event.currentTarget.value || undefined }))
            }
          />
          <CloseButton
            mt={4}
            aria-label={`Remove allowed modules ${index + 1}`}
            onClick={() => onChange(allowed.toSpliced(index, 1))}
          />
        </Group>
      ))}
      <div>
        <Button size="xs" variant="default" onClick={() => onChange([...allowed, { module: '' }])}>
          Allow more modules
        </Button>
      </div>
    </>
  );
}

export function AccessFields({
  config,
  errors,
  change,
  rules,
}: FieldsProps & { rules: readonly CatalogRule[] }) {
  const { caller_rules: callerRules, allowed_modules: allowed } = config;
  return (
    <Panel>
      <NativeSelect
        label="Rules that callers may add"
        description="On your organization's host, with add_rules in a source line."
        data={[
          { value: 'none', label: 'None' },
          { value: 'some', label: 'Only some' },
          { value: 'any', label: 'Any' },
        ]}
        value={Array.isArray(callerRules) ? 'some' : callerRules}
        onChange={({ currentTarget: { value } }) =>
          change({ caller_rules: value === 'any' || value === 'none' ? value : [] })
        }
      />
      {Array.isArray(callerRules) && (
        <MultiSelect
          {...idOptions(rules)}
          label="Permitted rules"
          value={callerRules}
          error={errorAt(errors, 'caller_rules', callerRules)}
          onChange={(ids) => change({ caller_rules: ids })}
        />
      )}
      <Checkbox
        label="Confine tokens to the organization's own host"
        description="The registry and framework hosts then refuse your tokens."
        checked={config.own_host_only}
        onChange={(event) => change({ own_host_only: event.currentTarget.checked })}
      />
      <Checkbox
        label="Refuse packages with unpatched calls"
        description="A nested git or HTTP source is fetched by the client itself, where no rule reaches it."
        checked={config.refuse_unpatched_calls}
        onChange={(event) => change({ refuse_unpatched_calls: event.currentTarget.checked })}
      />
      <Checkbox
        label="Allow only some modules"
        description="Everything else is refused, also as a nested module."
        checked={allowed !== null}
        onChange={(event) =>
          change({
            allowed_modules: event.currentTarget.checked ? [{ module: 'terraform-aws-modules/*/aws' }] : null,
          })
        }
      />
      {allowed && (
        <AllowedModules
          allowed={allowed}
          errors={errors}
          onChange={(items) => change({ allowed_modules: items })}
        />
      )}
    </Panel>
  );
}
