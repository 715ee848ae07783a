import type { Route } from '@forkless/contracts';
import { Button, Menu } from '@mantine/core';
import { Download } from 'lucide-react';
import { useState } from 'react';
import { fetchFile } from '../api/client';
import { notifyFailure } from '../ui/notify';
import { saveFile } from '../ui/save-file';

const FORMATS = { csv: 'CSV', jsonl: 'JSON Lines' };

/** Saves every row that the filters match. A plain link would fail without a word, or save the error. */
export function ExportMenu({
  route,
  input,
}: {
  route: Route;
  input: { params: { org: string }; query: object };
}) {
  const [busy, setBusy] = useState(false);

  function run(format: string): void {
    setBusy(true);
    fetchFile(route, { ...input, query: { ...input.query, format } })
      .then(saveFile, (error: Error) => notifyFailure(error, 'Nothing was exported.'))
      .finally(() => setBusy(false));
  }

  return (
    <Menu position="bottom-end">
      <Menu.Target>
        <Button variant="default" loading={busy} leftSection={<Download size={14} aria-hidden />}>
          Export
        </Button>
      </Menu.Target>
      <Menu.Dropdown>
        {Object.entries(FORMATS).map(([format, label]) => (
          <Menu.Item key={format} onClick={() => run(format)}>
            {label}
          </Menu.Item>
        ))}
      </Menu.Dropdown>
    </Menu>
  );
}
