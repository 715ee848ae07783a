import type { OwnRule } from '@forkless/contracts';
import { useDebouncedValue } from '@mantine/hooks';
import { useState } from 'react';
import { ModulePicker } from '../preview/module-picker';
import { ParamFields } from '../rules/param-fields';
import { useOrg } from '../session/org';
import { Notice } from '../ui/notice';
import { Rows, Section } from '../ui/page';
import { Empty } from '../ui/states';
import { useUrlState } from '../ui/use-url-state';
import { basedOn } from './based-on';
import { ReleasePages } from './release-pages';

const WORDS = { module: 'Releases of', version: 'After', noVersion: 'Choose one' };

/** How a saved rule fares on each release after the one that it was written for, or after one that is chosen. */
export function LaterReleases({ rule, isEdited }: { rule: OwnRule; isEdited: boolean }) {
  const [{ upstream, after }, setChoice] = useUrlState('upstream', 'after');
  const [typed, setValues] = useState<Record<string, unknown>>();
  const [values] = useDebouncedValue(typed, 350);
  const chosen = { module: upstream, version: after };
  const { module, version } = upstream ? chosen : (basedOn(rule.definition) ?? chosen);
  const from = module && version && `${module}@${version}`;
  return (
    <Section
      title="Later releases"
      description="What an upgrade does to this rule, in the module's own files."
    >
      <ModulePicker
        org={useOrg().slug}
        module={module}
        version={version}
        words={WORDS}
        onChange={(choice) => setChoice({ upstream: choice.module, after: choice.version })}
      />
      {from && <ParamFields params={rule.definition.params} values={typed} onChange={setValues} />}
      {from && isEdited && <Notice tone="info">This is the rule as it was last saved.</Notice>}
      <Rows>
        {from ? (
          <ReleasePages
            key={JSON.stringify([rule.etag, from, values])}
            rule={rule}
            from={from}
            values={values}
          />
        ) : (
          <Empty title="Choose a module and a version">
            A rule can name them itself, as <code>based_on: namespace/name/provider@version</code>.
          </Empty>
        )}
      </Rows>
    </Section>
  );
}
