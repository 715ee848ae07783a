'use client';

import { createToken, listHosts, type ResponseOf } from '@forkless/contracts';
import { Stack, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import { useState } from 'react';
import { api } from '../api/client';
import { useAll } from '../api/use-all';
import { CodeBlock } from '../code/code-block';
import { useOrg } from '../session/org';
import { ClientSetup } from '../sources/client-setup';
import { ApiForm } from '../ui/api-form';
import { Link } from '../ui/link';
import { Page, Panel, Section } from '../ui/page';
import { Loaded } from '../ui/states';
import { Hint } from '../ui/text';
import { ExampleCall } from './example-call';
import { FirstDownload } from './first-download';

type Token = ResponseOf<typeof createToken>;

function QuickToken({ onMade }: { onMade: (token: Token) => void }) {
  const { params } = useOrg();
  const form = useForm({ initialValues: { name: 'My laptop' } });
  return (
    <Panel>
      <ApiForm
        form={form}
        label="Create token"
        submit={() => api(createToken, { params, body: form.values }).then(onMade)}
      >
        <TextInput required label="Token name" {...form.getInputProps('name')} />
      </ApiForm>
    </Panel>
  );
}

export function GettingStarted() {
  const { slug, params, href } = useOrg();
  const hosts = useAll(listHosts, { params });
  const [token, setToken] = useState<Token>();
  return (
    <Stack maw={820}>
      <Page title="Getting started" description="From nothing to a patched module in one terraform init.">
        <Section title="1. Make a token" description="This one is personal, and can only download.">
          {token ? (
            <>
              <CodeBlock title="Token" code={token.token} wrap />
              <Hint>It is not shown again. The lines below now hold it.</Hint>
            </>
          ) : (
            <QuickToken onMade={setToken} />
          )}
        </Section>
        <Section
          title="2. Tell your client"
          description="Add the .terraformrc lines and the .netrc line, which the example below needs. They need no DNS entry."
        >
          <Loaded query={hosts}>
            {(all) =>
              all.map(
                (host) => host.label === slug && <ClientSetup key={slug} host={host} token={token?.token} />,
              )
            }
          </Loaded>
        </Section>
        <Section
          title="3. Save this call in an empty folder, and run terraform init"
          description="This small module comes with Forkless, and runs a command on your machine. The rule in the source takes that out."
        >
          <ExampleCall />
          <FirstDownload tokenId={token?.id} />
        </Section>
        <Section
          title="4. Enforce a Baseline"
          description={
            <>
              Pick rules in the <Link href={href('/baseline')}>Baseline</Link>, and every later download obeys
              them. The <Link href={href('/playground')}>Playground</Link> shows what they do first.
            </>
          }
        />
      </Page>
    </Stack>
  );
}
