'use client';

import { ActionIcon } from '@mantine/core';
import { useClipboard } from '@mantine/hooks';
import { Check, Copy } from 'lucide-react';
import { useMemo } from 'react';
import { Hint } from '../ui/text';
import classes from './code.module.css';
import { highlight } from './highlight';

interface CodeBlockProps {
  title: string;
  code: string;
  language?: string;
  wrap?: boolean;
}

export function CodeBlock({ title, code, language, wrap }: CodeBlockProps) {
  const clipboard = useClipboard();
  const highlighted = useMemo(() => highlight(code.trimEnd(), language), [code, language]);
  return (
    <figure className={classes.frame}>
      <figcaption className={classes.bar}>
        <span className={classes.name}>{title}</span>
        <span role="status">
          <Hint>{clipboard.error ? 'Select the text to copy it' : clipboard.copied && 'Copied'}</Hint>
        </span>
        <ActionIcon size="sm" aria-label={`Copy ${title}`} onClick={() => clipboard.copy(code)}>
          {clipboard.copied ? <Check size={14} /> : <Copy size={14} />}
        </ActionIcon>
      </figcaption>
      <pre className={classes.code} style={wrap ? { whiteSpace: 'pre-wrap' } : undefined} tabIndex={0}>
        {highlighted}
      </pre>
    </figure>
  );
}
