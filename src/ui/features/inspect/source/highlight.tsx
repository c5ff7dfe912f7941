// Colours only: what the text means is the worker's business.
import { jsonLanguage } from '@codemirror/lang-json';
import type { LRLanguage } from '@codemirror/language';
import { highlightCode, tagHighlighter, tags } from '@lezer/highlight';
import { hclLanguage } from 'codemirror-lang-hcl';
import { memo, type ReactNode } from 'react';
import styles from './highlight.module.css';

export const languageOf = (file: string): LRLanguage => (file.endsWith('.json') ? jsonLanguage : hclLanguage);

export const highlighter = tagHighlighter(
  Object.entries({
    keyword: [tags.typeName, tags.keyword],
    label: [tags.labelName],
    string: [tags.string],
    constant: [tags.number, tags.bool, tags.null],
    function: [tags.function(tags.variableName), tags.namespace, tags.special(tags.brace)],
    comment: [tags.comment],
  }).map(([name, tag]) => ({ tag, class: styles[name] ?? '' })),
);

/** The first `length` characters of `text`. All of it is parsed, since a cut block would read as an error. */
export const Highlighted = memo(function Highlighted({
  file,
  text,
  length,
}: {
  file: string;
  text: string;
  length: number;
}): ReactNode {
  const parts: ReactNode[] = [];
  const put = (code: string, className = ''): unknown =>
    parts.push(
      <span key={parts.length} className={className}>
        {code}
      </span>,
    );
  highlightCode(text, languageOf(file).parser.parse(text), highlighter, put, () => put('\n'), 0, length);
  return parts;
});
