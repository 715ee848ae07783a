import { htmlPage } from '@forkless/model';
import type { Section } from './layout';

export function toHtml(sections: readonly Section[]): string {
  const body = sections.flatMap(({ title, paragraphs, table }, index) => [
    htmlPage.element(index === 0 ? 'h1' : 'h2', title),
    ...paragraphs.map((text) => htmlPage.element('p', text)),
    ...(table ? htmlPage.table(table.head, table.rows) : []),
  ]);
  return [htmlPage.start(sections[0]?.title ?? ''), ...body, htmlPage.end, ''].join('\n');
}
