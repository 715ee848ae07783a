import type { BaselineConfig } from '@forkless/model';
import { EntryTable } from '../rules/entry-table';
import { humanize } from '../ui/format';
import { Facts } from '../ui/page';
import { MonoList } from '../ui/text';

export function ConfigSummary({ config }: { config: BaselineConfig }) {
  const { caller_rules: callerRules, allowed_modules: allowed } = config;
  return (
    <>
      <EntryTable entries={config.rules} />
      <Facts
        facts={{
          Frameworks: <MonoList items={config.frameworks} absent="None" />,
          Controls: <MonoList items={config.controls} absent="None" />,
          "Callers' rules": Array.isArray(callerRules) ? (
            <MonoList items={callerRules} absent="None" />
          ) : (
            humanize(callerRules)
          ),
          'Allowed modules': (
            <MonoList
              items={allowed?.map(({ module, versions = '' }) => `${module} ${versions}`)}
              absent={allowed ? 'None' : 'Every module'}
            />
          ),
          'Unpatched calls': config.refuse_unpatched_calls ? 'Refused' : 'Allowed',
          Hosts: config.own_host_only ? "The organization's own" : 'Every host',
        }}
      />
    </>
  );
}
