import { Stack } from '@mantine/core';
import { CodeBlock } from '../code/code-block';
import { Link } from '../ui/link';
import { Hint, Mono } from '../ui/text';

const LANGUAGES = new Map([
  ['hcl', 'HCL'],
  ['sh', 'Shell'],
  ['yaml', 'YAML'],
  ['json', 'JSON'],
]);

/** The guides are also read as files, where this stands for the reader's server. */
const ANY_SERVER = 'https://registry.example.com';
/** The namespace of a module that stands for the reader's own. */
const ANY_NAMESPACE = 'acme';

function PlaygroundHint({ source }: { source: URL }) {
  const module = source.pathname.slice(1);
  const isStandIn = module.startsWith(`${ANY_NAMESPACE}/`);
  const search = new URLSearchParams({
    ...(!isStandIn && { module, version: source.searchParams.get('version') ?? '' }),
    rules: source.searchParams.get('add_rules') ?? '',
  });
  return (
    <Hint>
      {isStandIn && (
        <>
          <Mono>{module}</Mono> stands for your module.{' '}
        </>
      )}
      The{' '}
      <Link href={`/playground?${search}`} inherit underline="always">
        Playground
      </Link>{' '}
      shows {isStandIn ? 'its line and its diff' : "this line's diff"}. The token comes from .netrc, and your
      organization's Baseline applies too.
    </Hint>
  );
}

/** A guide's block of code, whose source line names this server. */
export function GuideCode({ language, code, server }: { language: string; code: string; server: string }) {
  const source = code.split('"').find((text) => text.startsWith(`${ANY_SERVER}/`));
  return (
    <Stack gap="xs">
      <CodeBlock
        title={LANGUAGES.get(language) ?? 'Text'}
        language={language}
        code={code.replaceAll(ANY_SERVER, () => `${server}/_/registry`)}
      />
      {source && <PlaygroundHint source={new URL(source)} />}
    </Stack>
  );
}
