import { listFrameworks } from '@forkless/contracts';
import type { ControlOverride, ControlSettingsConfig } from '@forkless/model';
import { Button, Input, Stack } from '@mantine/core';
import { Plus } from 'lucide-react';
import type { ComponentProps } from 'react';
import type { FieldError } from '../api/field-errors';
import { useAll } from '../api/use-all';
import { useControls } from '../rules/use-rules';
import { useOrg } from '../session/org';
import { Panel, Rows } from '../ui/page';
import { Loaded } from '../ui/states';
import { ModeAndFix } from './mode-and-fix';
import { OverrideEntry } from './override-entry';

interface ControlSettingsFieldsProps extends Pick<ComponentProps<typeof ModeAndFix>, 'unset'> {
  settings: ControlSettingsConfig;
  errors: readonly FieldError[];
  change: (changes: ControlSettingsConfig) => void;
}

/** The mode, fix and overrides of a Baseline or a ruleset. */
export function ControlSettingsFields({ settings, unset, errors, change }: ControlSettingsFieldsProps) {
  const controls = useControls(useOrg().slug);
  const frameworks = useAll(listFrameworks, {}).data ?? [];
  const overrides = settings.control_overrides ?? [];
  const setOverrides = (list: ControlOverride[]) =>
    change({ control_overrides: list.length > 0 ? list : undefined });
  return (
    <Stack gap="xs">
      <Panel>
        <ModeAndFix
          mode={settings.control_mode}
          fix={settings.fix}
          unset={unset}
          onChange={({ mode, fix }) => change({ control_mode: mode, fix })}
        />
      </Panel>
      {overrides.length > 0 && (
        <Loaded query={controls}>
          {(all) => (
            <Rows>
              {overrides.map((override, index) => (
                <OverrideEntry
                  key={index}
                  index={index}
                  override={override}
                  controls={all}
                  frameworks={frameworks}
                  errors={errors}
                  onChange={(changed) => setOverrides(overrides.with(index, changed))}
                  onMoveUp={() =>
                    setOverrides(overrides.toSpliced(index, 1).toSpliced(index - 1, 0, override))
                  }
                  onRemove={() => setOverrides(overrides.toSpliced(index, 1))}
                />
              ))}
            </Rows>
          )}
        </Loaded>
      )}
      <div>
        <Button
          size="xs"
          variant="default"
          leftSection={<Plus size={14} aria-hidden />}
          onClick={() => setOverrides([...overrides, {}])}
        >
          Add an override
        </Button>
        <Input.Description mt={6}>
          It sets the mode, fix or parameters of the controls that meet all that it selects. A later one wins.
        </Input.Description>
      </div>
    </Stack>
  );
}
