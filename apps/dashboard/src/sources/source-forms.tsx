import { Group, NativeSelect, SegmentedControl, Stack } from '@mantine/core';
import { useState } from 'react';
import { CodeBlock } from '../code/code-block';
import { Hint } from '../ui/text';
import { registryForm, type SourceCall, urlForm } from './source-lines';

const REGISTRY = 'Registry form';
const URL_FORM = 'URL form';

function hintFor(form: string, { rules = [] }: SourceCall): string {
  if (form === URL_FORM) return 'One exact version. The token comes from .netrc.';
  const needs =
    rules.length > 0 ? ' It takes no query, so the rules must be in your Baseline or a ruleset.' : '';
  return `Version ranges work. The token comes from .terraformrc.${needs}`;
}

export function SourceForms({ call, submodules = [] }: { call: SourceCall; submodules?: readonly string[] }) {
  const [form, setForm] = useState(call.rules?.length ? URL_FORM : REGISTRY);
  const [submodule, setSubmodule] = useState('');
  const chosen = { ...call, submodule: submodules.includes(submodule) ? submodule : call.submodule };
  return (
    <Stack gap="xs">
      <Group gap="xs">
        <SegmentedControl
          size="xs"
          aria-label="Source form"
          data={[REGISTRY, URL_FORM]}
          value={form}
          onChange={setForm}
        />
        {submodules.length > 0 && (
          <NativeSelect
            size="xs"
            maw="100%"
            aria-label="Submodule"
            data={[{ value: '', label: 'Root module' }, ...submodules]}
            value={submodule}
            onChange={(event) => setSubmodule(event.currentTarget.value)}
          />
        )}
      </Group>
      <CodeBlock
        wrap
        title="main.tf"
        language="hcl"
        code={form === REGISTRY ? registryForm(chosen) : urlForm(chosen)}
      />
      <Hint>{hintFor(form, call)}</Hint>
    </Stack>
  );
}
