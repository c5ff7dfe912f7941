import { FileUp } from 'lucide-react';
import { type ChangeEvent, type ReactNode, useRef, useState } from 'react';
import { Button } from '../../../kit/button';
import { Notice } from '../../../kit/status';
import { CodeBlock, Note } from '../../../kit/text';
import { showError } from '../../../kit/toast';
import { openValues } from '../dialog-state';
import { takeFile } from '../take-file';
import styles from './dialog.module.css';

interface FileSourceProps {
  kind: 'state' | 'schema';
  /** What writes the file, without the engine's name. */
  command: string;
  /** What the file adds. */
  children: ReactNode;
}

/** How to get a state or a schema into Kerf, and why one was refused. */
export function FileSource({ kind, command, children }: FileSourceProps): ReactNode {
  const input = useRef<HTMLInputElement>(null);
  const [refusal, setRefusal] = useState<{ title: string; detail: string }>();

  async function take({ target }: ChangeEvent<HTMLInputElement>): Promise<void> {
    const file = target.files?.[0];
    // Otherwise picking the same file again would not count as a change.
    target.value = '';
    if (!file) return;
    const verdict = await takeFile(file);
    setRefusal(
      'summary' in verdict ? { title: `${file.name}: ${verdict.summary}`, detail: verdict.detail } : undefined,
    );
    if (!('summary' in verdict)) openValues(verdict.kind);
  }

  return (
    <section className={styles.part}>
      <p className={styles.lead}>{children}</p>
      <CodeBlock text={`terraform ${command}`} />
      <div className={styles.choices}>
        <input
          ref={input}
          type="file"
          hidden
          data-testid={`open-${kind}`}
          onChange={(event) => take(event).catch(showError)}
        />
        <Button icon={FileUp} onClick={() => input.current?.click()}>
          Choose a {kind} file
        </Button>
        <Note inline>Or drop it on the page. The command is the same with tofu.</Note>
      </div>
      {refusal && (
        <div role="alert">
          <Notice tone="warning" title={refusal.title}>
            <p>{refusal.detail}</p>
          </Notice>
        </div>
      )}
    </section>
  );
}

export function InUse({ title, detail, onRemove }: { title: string; detail: string; onRemove?(): void }): ReactNode {
  return (
    <div className={styles.inUse}>
      <Notice tone="good" title={title}>
        <p>{detail}</p>
      </Notice>
      {onRemove && <Button onClick={onRemove}>Remove</Button>}
    </div>
  );
}
