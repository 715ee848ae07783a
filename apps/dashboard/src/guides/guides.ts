interface Guide {
  name: string;
  title: string;
  summary: string;
  markdown: string;
}

/** The pages of docs/guides, taken in when the dashboard is built. */
const files = import.meta.glob<string>('../../../../docs/guides/*.md', { eager: true, import: 'default' });

export const guides: Guide[] = Object.entries(files).map(([path, text]) => {
  const [heading = '', ...paragraphs] = text.split('\n\n');
  return {
    name: path.replace(/^.*\/|\.md$/g, ''),
    title: heading.replace(/^# /, ''),
    summary: paragraphs[0] ?? '',
    markdown: paragraphs.join('\n\n'),
  };
});
