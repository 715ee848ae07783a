import { getModuleInterface, type ParamsOf, type ResponseOf } from '@forkless/contracts';
import { TextInput } from '@mantine/core';
import { Search } from 'lucide-react';
import { useState } from 'react';
import { once, useQuery } from '../api/use-query';
import { DataTable } from '../ui/data-table';
import { matchesSearch } from '../ui/search';
import { Empty, Loaded } from '../ui/states';
import { Tag } from '../ui/status';
import { Hint, Mono, Prose } from '../ui/text';

type Root = ResponseOf<typeof getModuleInterface>['root'];
type Declaration = Pick<Root['outputs'][number], 'name' | 'description'>;

function Named({ name, description }: Declaration) {
  return (
    <>
      <Mono>{name}</Mono>
      <Hint>
        <Prose text={description ?? ''} />
      </Hint>
    </>
  );
}

/** A type or default can run to a hundred lines. */
function Expression({ code }: { code: string }) {
  const [first = '', ...rest] = code.split('\n');
  if (rest.length === 0) return <Mono>{code}</Mono>;
  return (
    <details className="mono">
      <summary style={{ cursor: 'pointer' }}>{first}</summary>
      <div style={{ whiteSpace: 'pre-wrap' }}>{rest.join('\n')}</div>
    </details>
  );
}

export function ModuleInterface({
  params,
  part,
}: {
  params: ParamsOf<typeof getModuleInterface>;
  part: 'inputs' | 'outputs';
}) {
  const query = useQuery(getModuleInterface, { params }, once);
  const [search, setSearch] = useState('');
  const matching = ({ name, description }: Declaration) => matchesSearch(search, name, description ?? '');
  const table = { label: part, empty: <Empty title={`No ${part}${search && ' match'}`} /> };
  return (
    <>
      <TextInput
        type="search"
        aria-label={`Search ${part}`}
        placeholder={`Search ${part}`}
        leftSection={<Search size={14} aria-hidden />}
        value={search}
        onChange={(event) => setSearch(event.currentTarget.value)}
      />
      <Loaded query={query}>
        {({ root }) =>
          part === 'outputs' ? (
            <DataTable
              {...table}
              items={root.outputs.filter(matching)}
              columns={{ Output: (output) => <Named {...output} /> }}
            />
          ) : (
            <DataTable
              {...table}
              items={root.inputs.filter(matching)}
              columns={{
                Input: (input) => <Named {...input} />,
                Type: ({ type }) => (
                  <div style={{ minWidth: '9rem' }}>
                    <Expression code={type ?? 'any'} />
                  </div>
                ),
                Default: (input) => (
                  <div style={{ minWidth: '7rem' }}>
                    {input.required ? (
                      <Tag tone="info">Required</Tag>
                    ) : (
                      <Expression code={input.default ?? 'null'} />
                    )}
                  </div>
                ),
              }}
            />
          )
        }
      </Loaded>
    </>
  );
}
