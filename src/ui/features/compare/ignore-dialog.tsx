import { Plus, Trash2 } from 'lucide-react';
import { type FormEvent, type ReactNode, useState } from 'react';
import { ruleText } from '../../../worker/lib/ignore-rules';
import { counted } from '../../../worker/lib/wording';
import type { ChangeReport } from '../../../worker/protocol/compare';
import { worker } from '../../client/client';
import { Button, IconButton } from '../../kit/button';
import { Field, TextInput } from '../../kit/controls';
import { Dialog } from '../../kit/dialog';
import { Notice } from '../../kit/status';
import { Note } from '../../kit/text';
import { showError } from '../../kit/toast';
import { setIgnoreRules, useIgnoreRules } from '../../state/comparison';
import styles from './compare.module.css';

const EXAMPLES = [
  ['aws_*.*', 'tags.*', 'tags of AWS resources, at any depth'],
  ['module.vpc.*', 'ingress[*].description', 'in each ingress block of one module'],
  ['*', '**.Sid', 'a key at any level, also inside JSON'],
];

export function IgnoreDialog({ results, onClose }: { results: ChangeReport['rules']; onClose(): void }): ReactNode {
  const rules = useIgnoreRules();
  const [address, setAddress] = useState('');
  const [path, setPath] = useState('');
  const [problem, setProblem] = useState<string | null>(null);

  async function add(event: FormEvent): Promise<void> {
    event.preventDefault();
    const rule = { address: address.trim() || '*', path: path.trim() };
    const error = await worker.call('checkIgnoreRule', rule);
    setProblem(error);
    if (error) return;
    setIgnoreRules([...rules, rule]);
    setPath('');
  }

  return (
    <Dialog
      title="Ignored paths"
      description="Changes at these paths are counted, not shown. The URL keeps the rules."
      width={620}
      onClose={onClose}
    >
      <div className={styles.page}>
        <form className={styles.ruleForm} onSubmit={(event) => add(event).catch(showError)}>
          <Field label="Address pattern">
            <TextInput mono placeholder="*" value={address} onChange={({ target }) => setAddress(target.value)} />
          </Field>
          <Field label="Attribute path">
            <TextInput
              mono
              autoFocus
              placeholder="tags.*"
              value={path}
              onChange={({ target }) => setPath(target.value)}
            />
          </Field>
          <Button type="submit" variant="primary" icon={Plus}>
            Add rule
          </Button>
        </form>
        {problem && (
          <div role="alert">
            <Notice tone="danger">{problem}</Notice>
          </div>
        )}
        {rules.length > 0 && (
          <ul className={styles.rules} aria-label="Rules">
            {rules.map((rule, index) => (
              <li key={ruleText(rule)}>
                <code>{rule.address}</code>
                <code>{rule.path}</code>
                <Note inline>
                  {results[index]?.error ?? `hides ${counted(results[index]?.ignored ?? 0, 'change')}`}
                </Note>
                <IconButton
                  size="small"
                  icon={Trash2}
                  label={`Remove ${ruleText(rule)}`}
                  onClick={() => setIgnoreRules(rules.toSpliced(index, 1))}
                />
              </li>
            ))}
          </ul>
        )}
        <ul className={styles.examples}>
          <li>
            <strong>Examples</strong>
          </li>
          {EXAMPLES.map(([pattern, attribute, meaning]) => (
            <li key={meaning}>
              <code>{pattern}</code>
              <code>{attribute}</code>
              {meaning}
            </li>
          ))}
        </ul>
      </div>
    </Dialog>
  );
}
