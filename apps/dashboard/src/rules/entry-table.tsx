import type { RuleEntry } from '@forkless/model';
import { DataTable } from '../ui/data-table';
import { Empty } from '../ui/states';
import { Mono, MonoList } from '../ui/text';
import { paramLines } from './value-text';

export function EntryTable({ entries }: { entries: readonly RuleEntry[] }) {
  return (
    <DataTable
      label="Rules"
      items={entries}
      empty={<Empty title="No rules" />}
      columns={{
        Rule: ({ rule }) => <Mono>{rule}</Mono>,
        Parameters: ({ params }) => <MonoList items={paramLines(params)} absent="Defaults" />,
        Modules: ({ modules }) => <MonoList items={modules} absent="Every module" />,
        Versions: ({ versions }) => <MonoList items={versions ? [versions] : []} absent="Every version" />,
      }}
    />
  );
}
