import { VisuallyHidden } from '@mantine/core';
import type { CSSProperties, ReactNode } from 'react';
import classes from './data-table.module.css';

/** Cells by their column's heading. The first names the row, and one called `Actions` holds its buttons. */
export type TableColumns<Item> = Record<string, ((item: Item) => ReactNode) | false>;

export interface TableProps<Item> {
  label: string;
  columns: TableColumns<Item>;
  empty: ReactNode;
}

const keyOf = (item: unknown, index: number) => (item as { id?: string }).id ?? index;

export function DataTable<Item>({
  label,
  columns,
  empty,
  items,
}: TableProps<Item> & { items: readonly Item[] }) {
  if (items.length === 0) return <div className={classes.frame}>{empty}</div>;
  const shown = Object.entries(columns).flatMap(([heading, cell]) => (cell ? [{ heading, cell }] : []));
  return (
    <div className={classes.frame}>
      <table
        className={classes.table}
        aria-label={label}
        style={{ '--columns': shown.length } as CSSProperties}
      >
        <thead>
          <tr>
            {shown.map(({ heading }) => (
              <th key={heading} scope="col">
                {heading === 'Actions' ? <VisuallyHidden>{heading}</VisuallyHidden> : heading}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {items.map((item, index) => (
            <tr key={keyOf(item, index)}>
              {shown.map(({ heading, cell }) => (
                <td key={heading} data-heading={heading}>
                  <div>{cell(item)}</div>
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
