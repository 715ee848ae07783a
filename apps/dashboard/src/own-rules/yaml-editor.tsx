import { yaml } from '@codemirror/lang-yaml';
import { HighlightStyle, syntaxHighlighting } from '@codemirror/language';
import { type Diagnostic, lintGutter, setDiagnostics } from '@codemirror/lint';
import { tags } from '@lezer/highlight';
import { useMantineStyleNonce } from '@mantine/core';
import CodeMirror, { EditorView, type Text } from '@uiw/react-codemirror';
import { useEffect, useMemo, useState } from 'react';

interface YamlError {
  line: number;
  column: number;
  message: string;
}

const colors = HighlightStyle.define([
  { tag: tags.propertyName, color: 'var(--code-name)' },
  { tag: tags.string, color: 'var(--code-string)' },
  { tag: tags.comment, color: 'var(--muted)' },
]);

const look = EditorView.theme({
  '&': { border: '1px solid var(--line-strong)', borderRadius: '8px', fontSize: '0.78125rem' },
  '&.cm-focused': { outline: '1px solid var(--accent)' },
  '.cm-scroller': {
    borderRadius: '8px',
    fontFamily: 'var(--mantine-font-family-monospace)',
    lineHeight: '1.65',
  },
  '.cm-content': { caretColor: 'var(--ink)', fontVariantLigatures: 'none' },
  '.cm-gutters': { background: 'none', color: 'var(--muted)', border: '0' },
  '.cm-activeLineGutter': { background: 'none', color: 'var(--ink)' },
  '.cm-tooltip': { background: 'var(--paper)', border: '1px solid var(--line-strong)' },
});

const BASIC_SETUP = {
  foldGutter: false,
  drawSelection: false,
  autocompletion: false,
  highlightActiveLine: false,
};

function diagnosticOf(text: Text, { line, column, message }: YamlError): Diagnostic {
  const { from, to } = text.line(Math.min(Math.max(line, 1), text.lines));
  return { severity: 'error', from: Math.min(from + Math.max(column - 1, 0), to), to, message };
}

interface YamlEditorProps {
  label: string;
  value: string;
  errors: readonly YamlError[] | undefined;
  onChange: (value: string) => void;
}

export function YamlEditor({ label, value, errors, onChange }: YamlEditorProps) {
  const nonce = useMantineStyleNonce()?.() ?? '';
  const [view, setView] = useState<EditorView>();
  const extensions = useMemo(
    () => [
      yaml(),
      syntaxHighlighting(colors),
      lintGutter(),
      EditorView.lineWrapping,
      EditorView.cspNonce.of(nonce),
      EditorView.contentAttributes.of({ 'aria-label': label, tabindex: '0' }),
    ],
    [nonce, label],
  );

  useEffect(() => {
    const diagnostics = view && errors?.map((error) => diagnosticOf(view.state.doc, error));
    if (diagnostics) view.dispatch(setDiagnostics(view.state, diagnostics));
  }, [view, errors]);

  // Tab stays the browser's, so that the keyboard can leave the editor.
  return (
    <CodeMirror
      value={value}
      minHeight="22rem"
      maxHeight="36rem"
      theme={look}
      extensions={extensions}
      indentWithTab={false}
      basicSetup={BASIC_SETUP}
      onChange={onChange}
      onCreateEditor={setView}
    />
  );
}
