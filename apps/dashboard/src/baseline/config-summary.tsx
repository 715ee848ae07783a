import type { BaselineConfig } from '@forkless/model';
import { EntryTable } from '../rules/entry-table';
import { Facts } from '../ui/page';
import { MonoList } from '../ui/text';
import { type Setting, SETTING_NAMES, settingLines } from './settings-text';

export function ConfigSummary({ config }: { config: BaselineConfig }) {
  const settings = (Object.keys(SETTING_NAMES) as Setting[]).map((name) => {
    const lines = settingLines(name, config[name]);
    return [
      SETTING_NAMES[name],
      Array.isArray(config[name]) ? <MonoList key={name} items={lines} /> : lines,
    ] as const;
  });
  return (
    <>
      <EntryTable entries={config.rules} />
      <Facts
        facts={{
          Frameworks: <MonoList items={config.frameworks} absent="None" />,
          Controls: <MonoList items={config.controls} absent="None" />,
          ...Object.fromEntries(settings),
        }}
      />
    </>
  );
}
