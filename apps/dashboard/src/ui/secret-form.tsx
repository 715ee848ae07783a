import { Button, Group, Stack } from '@mantine/core';
import { useState } from 'react';
import { refreshQueries } from '../api/use-query';
import { CodeBlock } from '../code/code-block';
import { ApiForm, type ApiFormProps } from './api-form';
import { useAskBeforeClosing } from './dialog-host';
import { Notice } from './notice';

interface SecretFormProps extends Pick<ApiFormProps, 'form' | 'label' | 'children'> {
  title: string;
  advice: string;
  create: () => Promise<string>;
  close: () => void;
}

/** A form that makes a token or a link, and then shows it for the only time. */
export function SecretForm({ title, advice, create, close, ...form }: SecretFormProps) {
  const [secret, setSecret] = useState<string>();
  const [asked, setAsked] = useState(false);
  useAskBeforeClosing(asked ? `Close this? The ${title.toLowerCase()} is not shown again.` : undefined);

  async function submit(): Promise<void> {
    setAsked(true);
    try {
      setSecret(await create());
    } catch (error) {
      setAsked(false);
      throw error;
    }
    await refreshQueries();
  }

  if (!secret) return <ApiForm {...form} onCancel={asked ? undefined : close} submit={submit} />;
  return (
    <Stack>
      <CodeBlock title={title} code={secret} wrap />
      <Notice tone="warn" title="Copy it now: it is not shown again">
        {advice}
      </Notice>
      <Group justify="flex-end">
        <Button autoFocus onClick={close}>
          Done
        </Button>
      </Group>
    </Stack>
  );
}
