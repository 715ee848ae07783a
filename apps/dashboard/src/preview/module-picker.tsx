import { listModuleVersions, listOrgModuleVersions } from '@forkless/contracts';
import { registryAddressOf, spelled } from '@forkless/module-source';
import { Autocomplete, Group, Select } from '@mantine/core';
import { useState } from 'react';
import { once, useQuery } from '../api/use-query';

export const SUGGESTIONS = [
  'eks',
  's3-bucket',
  'rds',
  'dynamodb-table',
  'vpc',
  'ec2-instance',
  'autoscaling',
  'lambda',
  'ecs',
  'kms',
].map((name) => `terraform-aws-modules/${name}/aws`);

export interface ModuleChoice {
  module: string;
  /** Empty for the latest stable release. */
  version: string;
}

function useVersions(module: string, org?: string) {
  const address = registryAddressOf(module);
  const params = address && { ns: address.namespace, name: address.name, provider: address.provider };
  const ofPublic = useQuery(listModuleVersions, params && !org ? { params } : null, once);
  const ofOrg = useQuery(listOrgModuleVersions, params && org ? { params: { ...params, org } } : null, once);
  return org ? ofOrg : ofPublic;
}

interface ModulePickerProps extends ModuleChoice {
  org?: string;
  /** The release that is previewed. A Baseline may allow none as late as the upstream's latest. */
  previewed?: string;
  /** For a picker of something other than what is previewed. */
  words?: { module: string; version: string; noVersion: string };
  onChange: (choice: ModuleChoice) => void;
}

export function ModulePicker({ module, version, org, previewed, words, onChange }: ModulePickerProps) {
  const [typed, setTyped] = useState<string>();
  const { data } = useVersions(module, org);

  function choose(text: string): void {
    // A whole source line's value may be pasted, with its quotes, host and submodule.
    const bare = text.trim().replace(/^"|"$/g, '');
    const address = registryAddressOf(bare);
    const chosen = address ? spelled(address) : bare;
    if (chosen !== module) onChange({ module: chosen, version: '' });
    setTyped(undefined);
  }

  return (
    <Group gap="sm" align="flex-start">
      <Autocomplete
        flex="3 1 16rem"
        label={words?.module ?? 'Module'}
        placeholder="namespace/name/provider, then Enter"
        spellCheck={false}
        autoCapitalize="none"
        data={typed === undefined && module ? [] : SUGGESTIONS}
        value={typed ?? module}
        onChange={(text) => (SUGGESTIONS.includes(text) ? choose(text) : setTyped(text))}
        onBlur={() => typed !== undefined && choose(typed)}
        onKeyDown={(event) => event.key === 'Enter' && typed !== undefined && choose(typed)}
      />
      <Select
        flex="1 1 9rem"
        label={words?.version ?? 'Version'}
        searchable
        placeholder={words?.noVersion ?? (previewed ? `Latest (${previewed})` : 'Latest')}
        nothingFoundMessage="No such version"
        comboboxProps={{ keepMounted: false }}
        data={[...new Set([...(data?.versions ?? []), version])].filter(Boolean)}
        value={version || null}
        onChange={(chosen) => onChange({ module, version: chosen ?? '' })}
      />
    </Group>
  );
}
