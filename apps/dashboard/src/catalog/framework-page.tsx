'use client';

import type { getFramework, ResponseOf } from '@forkless/contracts';
import { moduleCall } from '@forkless/model';
import { JOINED, OUR_MAPPING } from '../controls/control-words';
import { DataTable } from '../ui/data-table';
import { LinkButton } from '../ui/link';
import { Notice } from '../ui/notice';
import { Page, Section } from '../ui/page';
import { Empty } from '../ui/states';
import { Tabbed } from '../ui/tabbed';
import { Hint, Mono } from '../ui/text';
import { BeforeAndAfter } from './before-and-after';
import { TitledLink } from './titled-link';

type Framework = ResponseOf<typeof getFramework>;

const EXAMPLE = 'terraform-aws-modules/s3-bucket/aws';

function Mapped({
  label,
  about,
  controls,
  framework: { joined, twins },
}: {
  label: string;
  about: string;
  controls: Framework['controls'];
  framework: Framework;
}) {
  return (
    <>
      <Hint>{about}</Hint>
      <DataTable
        label={label}
        items={controls}
        empty={<Empty title="None" />}
        columns={{
          Control: ({ id, title }) =>
            title ? <TitledLink href={`/controls/${id}`} title={title} id={id} /> : <Mono>{id}</Mono>,
          Clauses: ({ id, clauses }) => (
            <div style={{ maxWidth: '32rem' }}>
              {clauses.join(', ')}
              {joined.includes(id) && (
                <Hint>
                  {twins[id] && `${OUR_MAPPING} It is the twin of ${twins[id].join(', ')}.`} {JOINED}
                </Hint>
              )}
            </div>
          ),
        }}
      />
    </>
  );
}

function ChangedHost({ hostname }: { hostname: string }) {
  const sources = [EXAMPLE, `${hostname}/${EXAMPLE}`] as const;
  const unified = `@@ -1,3 +1,3 @@\n module "s3_bucket" {\n-  source = "${sources[0]}"\n+  source = "${sources[1]}"\n }\n`;
  const call = (source: string) => moduleCall({ module: EXAMPLE, source });
  return (
    <Section
      title="Before and after"
      description="Change the host. A plan that violates one of the controls below then fails. Your organization's Baseline applies too, and may close this host."
    >
      <BeforeAndAfter unified={unified} sides={{ Before: call(sources[0]), After: call(sources[1]) }} />
    </Section>
  );
}

export function FrameworkPage({ framework }: { framework: Framework }) {
  const { hostname, label, enabled, controls, opt_in_controls: optIn, unenforceable } = framework;
  return (
    <Page
      back={{ href: '/frameworks', label: 'Frameworks' }}
      title={framework.name}
      description={framework.source}
      actions={
        enabled && (
          <LinkButton href={`/playground?module=${EXAMPLE}&framework=${label}`}>
            Try it on a module
          </LinkButton>
        )
      }
    >
      <Notice tone="info">
        These checks cover what a configuration can decide. Using them makes nobody compliant.
      </Notice>
      {enabled ? (
        <ChangedHost hostname={hostname} />
      ) : (
        <Notice tone="warn">
          The operator has switched this host off, so a source that names it is refused.
        </Notice>
      )}
      <Tabbed
        gap="sm"
        tabs={{
          [`Checked (${controls.length})`]: (
            <Mapped
              framework={framework}
              label="Checked controls"
              about="This host turns these on."
              controls={controls}
            />
          ),
          [`Opt-in (${optIn.length})`]: (
            <Mapped
              framework={framework}
              label="Opt-in controls"
              about="Mapped to this framework, and on only where a Baseline requires them."
              controls={optIn}
            />
          ),
          [`Not enforceable (${unenforceable.length})`]: (
            <Mapped
              framework={framework}
              label="Controls that no module can enforce"
              about="Mapped to this framework, but no check in a module decides them. They need other evidence."
              controls={unenforceable}
            />
          ),
        }}
      />
    </Page>
  );
}
