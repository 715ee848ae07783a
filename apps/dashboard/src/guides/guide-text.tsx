import type { ReactElement } from 'react';
import Markdown, { type Components } from 'react-markdown';
import remarkGfm from 'remark-gfm';
import { CodeBlock } from '../code/code-block';
import { BareLink } from '../ui/link';
import classes from './guide.module.css';

const LANGUAGES = new Map([
  ['hcl', 'HCL'],
  ['sh', 'Shell'],
  ['yaml', 'YAML'],
  ['json', 'JSON'],
]);

const components: Components = {
  pre({ children }) {
    const { props } = children as ReactElement<{ className?: string; children: string }>;
    const language = props.className?.replace('language-', '') ?? '';
    return <CodeBlock title={LANGUAGES.get(language) ?? 'Text'} language={language} code={props.children} />;
  },
  table: ({ children }) => (
    <div className={classes.table} tabIndex={0}>
      <table>{children}</table>
    </div>
  ),
};

export function GuideText({ markdown, ruleIds }: { markdown: string; ruleIds: readonly string[] }) {
  const code: Components['code'] = ({ children }) =>
    typeof children === 'string' && ruleIds.includes(children) ? (
      <BareLink href={`/rules/${children}`}>
        <code>{children}</code>
      </BareLink>
    ) : (
      <code>{children}</code>
    );
  return (
    <article className={classes.guide}>
      <Markdown remarkPlugins={[remarkGfm]} components={{ ...components, code }}>
        {markdown}
      </Markdown>
    </article>
  );
}
