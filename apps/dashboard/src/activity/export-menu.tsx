import { type Route, routeUrl } from '@forkless/contracts';
import { Button, Menu } from '@mantine/core';
import { Download } from 'lucide-react';
import { API_BASE } from '../api/client';

const FORMATS = { csv: 'CSV', jsonl: 'JSON Lines' };

/** Saves every row that the filters match. The browser streams it to disk. */
export function ExportMenu({
  route,
  input,
}: {
  route: Route;
  input: { params: { org: string }; query: object };
}) {
  return (
    <Menu position="bottom-end">
      <Menu.Target>
        <Button variant="default" leftSection={<Download size={14} aria-hidden />}>
          Export
        </Button>
      </Menu.Target>
      <Menu.Dropdown>
        {Object.entries(FORMATS).map(([format, label]) => (
          <Menu.Item
            key={format}
            component="a"
            download
            href={API_BASE + routeUrl(route, { ...input, query: { ...input.query, format } })}
          >
            {label}
          </Menu.Item>
        ))}
      </Menu.Dropdown>
    </Menu>
  );
}
