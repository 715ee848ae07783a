import type { ReactNode } from 'react';
import bash from 'refractor/bash';
import { refractor } from 'refractor/core';
import hcl from 'refractor/hcl';
import json from 'refractor/json';
import yaml from 'refractor/yaml';

for (const syntax of [bash, hcl, json, yaml]) refractor.register(syntax);

type SyntaxNode = ReturnType<typeof refractor.highlight>['children'][number];

/** Highlighting takes time in proportion to the text, all on the page's one thread. */
export const MAX_HIGHLIGHTED_CHARACTERS = 60_000;

export const syntaxNodes = (code: string, language: string) => refractor.highlight(code, language).children;

function render(node: SyntaxNode, key: number): ReactNode {
  if (node.type !== 'element') return node.type === 'text' ? node.value : null;
  return (
    <span key={key} className={(node.properties.className as string[]).join(' ')}>
      {node.children.map(render)}
    </span>
  );
}

export function highlight(code: string, language = ''): ReactNode {
  if (!refractor.registered(language) || code.length > MAX_HIGHLIGHTED_CHARACTERS) return code;
  return syntaxNodes(code, language).map(render);
}
