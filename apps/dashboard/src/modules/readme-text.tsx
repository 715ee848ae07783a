import { Component, type ReactNode } from 'react';
import Markdown, { type Components } from 'react-markdown';
import remarkGfm from 'remark-gfm';
import guide from '../guides/guide.module.css';
import classes from './readme.module.css';

/** Any other address is a script, or would lead to a page of the dashboard. */
const onlyOutward = (url: string) => (/^(https?:\/\/|mailto:)/i.test(url) ? url : undefined);

const components: Components = {
  // The page has its own title.
  h1: 'h2',
  a: ({ href, children }) =>
    href ? (
      <a href={href} target="_blank" rel="noopener noreferrer nofollow">
        {children}
      </a>
    ) : (
      children
    ),
  // Fetching it would tell its host who reads this, and when.
  img: ({ alt }) => (alt ? `[${alt}]` : null),
  pre: ({ children }) => <pre tabIndex={0}>{children}</pre>,
  table: ({ children }) => (
    <div className={guide.table} tabIndex={0}>
      <table>{children}</table>
    </div>
  ),
};

/** Markdown can be nested too deeply to draw. */
class OrElse extends Component<{ fallback: ReactNode; children: ReactNode }, { failed: boolean }> {
  override state = { failed: false };

  static getDerivedStateFromError() {
    return { failed: true };
  }

  override render() {
    return this.state.failed ? this.props.fallback : this.props.children;
  }
}

/** Someone else's text: it runs nothing, and loads nothing. */
export function ReadmeText({ text, isMarkdown }: { text: string; isMarkdown: boolean }) {
  const plain = <pre tabIndex={0}>{text}</pre>;
  return (
    <article className={`${guide.guide} ${classes.readme}`}>
      {isMarkdown ? (
        <OrElse key={text} fallback={plain}>
          <Markdown skipHtml remarkPlugins={[remarkGfm]} urlTransform={onlyOutward} components={components}>
            {text}
          </Markdown>
        </OrElse>
      ) : (
        plain
      )}
    </article>
  );
}
