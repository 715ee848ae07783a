import type { ReactElement } from 'react';
import Markdown, { type Components } from 'react-markdown';
import remarkGfm from 'remark-gfm';
import { BareLink } from '../ui/link';
import { GuideCode } from './guide-code';
import classes from './guide.module.css';

const components: Components = {
  table: ({ children }) => (
    <div className={classes.table} tabIndex={0}>
      <table>{children}</table>
    </div>
  ),
};

interface GuideTextProps {
  markdown: string;
  ruleIds: readonly string[];
  /** The registry's public URL. */
  server: string;
}

export function GuideText({ markdown, ruleIds, server }: GuideTextProps) {
  const pre: Components['pre'] = ({ children }) => {
    const { props } = children as ReactElement<{ className?: string; children: string }>;
    const language = props.className?.replace('language-', '') ?? '';
    return <GuideCode language={language} code={props.children} server={server} />;
  };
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
      <Markdown remarkPlugins={[remarkGfm]} components={{ ...components, pre, code }}>
        {markdown}
      </Markdown>
    </article>
  );
}
