import type { PreviewResult, StartedPreview } from '@forkless/contracts';
import { moduleCall } from '@forkless/model';
import { Group, NativeSelect, SegmentedControl, Stack } from '@mantine/core';
import { useState } from 'react';
import { CodeBlock } from '../code/code-block';
import { Notice } from '../ui/notice';
import { Hint } from '../ui/text';

const FORMS = {
  registry: { label: 'Registry form', hint: 'Version ranges work. The token comes from .terraformrc.' },
  url: { label: 'URL form', hint: 'One exact version. The token comes from .netrc.' },
};
type Form = keyof typeof FORMS;

/** A source has no way to name a folder with the characters of a query or a glob. */
const changedSubmodules = ({ files }: PreviewResult) => [
  ...new Set(files.flatMap(({ path }) => /^(modules\/[^?*[\\]+)\/[^/]+$/.exec(path)?.[1] ?? [])),
];

/** The source lines that download a preview. The server writes them, and says why where there is none. */
export function SourceForms({ preview: { sources, result } }: { preview: StartedPreview }) {
  const [chosen, choose] = useState<Form>();
  const [picked, pick] = useState('');
  if (!result?.servable) return null;
  if (!sources.url.source) return <Notice tone="info">{sources.url.reason}</Notice>;

  const form = chosen ?? (sources.registry.source ? 'registry' : 'url');
  const { source, reason } = sources[form];
  const submodules = changedSubmodules(result);
  const submodule = submodules.includes(picked) ? picked : '';
  const version = form === 'registry' ? result.version : undefined;
  return (
    <Stack gap="xs">
      <Group gap="xs">
        <SegmentedControl
          size="xs"
          aria-label="Source form"
          data={Object.entries(FORMS).map(([value, { label }]) => ({ value, label }))}
          value={form}
          onChange={(value) => choose(value as Form)}
        />
        {submodules.length > 0 && (
          <NativeSelect
            size="xs"
            maw="100%"
            aria-label="Submodule"
            data={[{ value: '', label: 'Root module' }, ...submodules]}
            value={submodule}
            onChange={(event) => pick(event.currentTarget.value)}
          />
        )}
      </Group>
      {source ? (
        <>
          <CodeBlock
            wrap
            title="main.tf"
            language="hcl"
            code={moduleCall({ module: result.module, source, version, submodule })}
          />
          <Hint>{FORMS[form].hint}</Hint>
        </>
      ) : (
        <Notice tone="info">{reason}</Notice>
      )}
    </Stack>
  );
}
