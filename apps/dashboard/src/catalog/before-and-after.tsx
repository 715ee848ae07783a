import { CodeBlock } from '../code/code-block';
import { DiffViewer } from '../code/diff-viewer';
import { Tabbed } from '../ui/tabbed';

interface BeforeAndAfterProps {
  unified: string;
  /** The two whole files, by the name of their tab. */
  sides: Record<string, string>;
}

export function BeforeAndAfter({ unified, sides }: BeforeAndAfterProps) {
  const files = Object.entries(sides).map(
    ([name, code]) => [name, <CodeBlock key={name} title="main.tf" language="hcl" code={code} />] as const,
  );
  return (
    <Tabbed
      gap="sm"
      tabs={{ Diff: <DiffViewer files={[{ path: 'main.tf', unified }]} />, ...Object.fromEntries(files) }}
    />
  );
}
