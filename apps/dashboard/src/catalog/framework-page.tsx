'use client';

import type { getFramework, ResponseOf } from '@forkless/contracts';
import { DiffViewer } from '../code/diff-viewer';
import { DataTable } from '../ui/data-table';
import { LinkButton } from '../ui/link';
import { Notice } from '../ui/notice';
import { Page, Section } from '../ui/page';
import { Empty } from '../ui/states';
import { Tabbed } from '../ui/tabbed';
import { Hint, Mono } from '../ui/text';
import { TitledLink } from './titled-link';

type Framework = ResponseOf<typeof getFramework>;

const EXAMPLE = 'terraform-aws-modules/s3-bucket/aws';

function Mapped({
  label,
  about,
  controls,
}: {
  label: string;
  about: string;
  controls: Framework['controls'];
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
          Clauses: ({ clauses }) => <div style={{ maxWidth: '32rem' }}>{clauses.join(', ')}</div>,
        }}
      />
    </>
  );
}

export function FrameworkPage({ framework }: { framework: Framework }) {
  const { hostname, label, controls, opt_in_controls: optIn, unenforceable } = framework;
  const unified = `@@ -1,3 +1,3 @@\n module "bucket" {\n-  source = "${EXAMPLE}"\n+  source = "${hostname}/${EXAMPLE}"\n }\n`;
  return (
    <Page
      back={{ href: '/frameworks', label: 'Frameworks' }}
      title={framework.name}
      description={framework.source}
      actions={
        <LinkButton href={`/playground?module=${EXAMPLE}&framework=${label}`}>Try it on a module</LinkButton>
      }
    >
      <Notice tone="info">
        These checks cover what a configuration can decide. Using them makes nobody compliant.
      </Notice>
      <Section
        title="Before and after"
        description="Change the host. A plan that violates one of the controls below then fails."
      >
        <DiffViewer files={[{ path: 'main.tf', unified }]} />
      </Section>
      <Tabbed
        gap="sm"
        tabs={{
          [`Checked (${controls.length})`]: (
            <Mapped label="Checked controls" about="This host turns these on." controls={controls} />
          ),
          [`Opt-in (${optIn.length})`]: (
            <Mapped
              label="Opt-in controls"
              about="Mapped to this framework, and on only where a Baseline requires them."
              controls={optIn}
            />
          ),
          [`Not enforceable (${unenforceable.length})`]: (
            <Mapped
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
