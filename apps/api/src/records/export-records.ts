import { Readable } from 'node:stream';
import type { ExportFormat } from '@forkless/contracts';
import { StreamableFile } from '@nestjs/common';
import { stringify } from 'csv-stringify/sync';
import type { Page, PageQuery } from '../core';

const BATCH = 1000;

interface Export {
  readonly name: string;
  readonly format: ExportFormat;
  /** A dot reaches into an object. */
  readonly columns: readonly string[];
  readonly read: (position: PageQuery) => Promise<Page<object>>;
}

function encode(items: object[], { format, columns }: Export, header: boolean): string {
  if (format === 'jsonl') return items.map((item) => `${JSON.stringify(item)}\n`).join('');
  return stringify(items, {
    header,
    columns,
    escape_formulas: true,
    record_delimiter: 'windows',
    quoted_match: /[\r\n;\t]/,
  });
}

/** Streams a whole list, a page at a time. A fault on the first page is an error status; on a later one it cuts the connection. */
export async function exportRecords(source: Export): Promise<StreamableFile> {
  let page = await source.read({ limit: BATCH });
  async function* chunks(): AsyncGenerator<string> {
    yield encode(page.items, source, true);
    while (page.next_cursor) {
      page = await source.read({ limit: BATCH, cursor: page.next_cursor });
      yield encode(page.items, source, false);
    }
  }
  return new StreamableFile(Readable.from(chunks(), { objectMode: false }), {
    type: source.format === 'csv' ? 'text/csv; charset=utf-8' : 'application/jsonl; charset=utf-8',
    disposition: `attachment; filename="${source.name}.${source.format}"`,
  });
}
