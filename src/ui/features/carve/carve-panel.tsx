import { Pin, Plus } from 'lucide-react';
import { type ReactNode, useRef } from 'react';
import type { SplitPreview } from '../../../worker/protocol/parts';
import { Button, LinkButton } from '../../kit/button';
import { Segmented } from '../../kit/controls';
import { useShortcut } from '../../kit/shortcuts';
import { Notice } from '../../kit/status';
import { Note } from '../../kit/text';
import { addPart, keepCarve, previewCarve, setTyping } from '../../state/carve';
import { isPreviewCompact } from '../../state/page/model';
import { useMarks } from '../../state/plan';
import { showTab } from '../../state/selection';
import { activeIndexOf, hasNamedParts, useSplitPreview } from '../../state/split';
import { useWork } from '../../state/store';
import { showEverything, showRootsToBe, useLens } from '../../state/view';
import { AddressBox, PatternProblems } from './address-box';
import { Blockers } from './blockers';
import styles from './carve.module.css';
import { Crossings } from './crossings';
import { Header } from './header';
import { Members } from './members';
import { ActivePart } from './parts/active-part';
import { DraggedBlocks } from './parts/dragged-blocks';
import { PartList } from './parts/part-list';
import { SplitActions } from './parts/split-actions';
import { CompactFigures, Figures } from './score';
import { SelectedBlock } from './selected-block';
import { Verdict, Warnings } from './verdict';

function PreviewOverKept({ patterns }: { patterns: string[] }): ReactNode {
  const isSplit = useWork(hasNamedParts);
  return (
    <div className={styles.strip}>
      <p>This is a preview. {isSplit ? 'Your parts are unchanged.' : 'Your kept carve is unchanged.'}</p>
      <div className={styles.actions}>
        <Button size="small" icon={Plus} onClick={() => addPart({ patterns })}>
          Add as a part
        </Button>
        {!isSplit && (
          <Button size="small" icon={Pin} onClick={() => keepCarve(patterns)}>
            Keep this instead
          </Button>
        )}
        <Button size="small" variant="quiet" onClick={() => previewCarve([])}>
          {isSplit ? 'Back to the split' : 'Back to the kept carve'}
        </Button>
      </div>
    </div>
  );
}

function OneCarve({ preview }: { preview: SplitPreview }): ReactNode {
  const isCompact = useWork(isPreviewCompact);
  const [part] = preview.parts;
  if (!part) return null;
  const hasMembers = part.members.total > 0;
  return (
    <>
      <div className={styles.summary} data-compact={isCompact}>
        {hasMembers && <Verdict preview={preview} isCompact={isCompact} />}
        <PatternProblems problems={part.problems} />
        {hasMembers && (isCompact ? <CompactFigures part={part} /> : <Figures part={part} />)}
      </div>
      {hasMembers && !isCompact && (
        <>
          <Blockers />
          <Members part={part} />
          <Crossings part={part} isAlone />
          <Warnings preview={preview} />
        </>
      )}
    </>
  );
}

const VIEWS = [
  { value: 'blocks', label: 'Blocks' },
  { value: 'roots', label: 'Roots' },
];

function ViewSwitch(): ReactNode {
  const showsRoots = useLens().kind === 'split';
  const toggle = showsRoots ? showEverything : showRootsToBe;
  useShortcut({ keys: ['p'], label: 'Draw the roots after the split, or the blocks', group: 'Carve' }, toggle);
  return (
    <div className={styles.views}>
      <Note inline>Draw</Note>
      <Segmented label="Draw" value={showsRoots ? 'roots' : 'blocks'} options={VIEWS} onChange={toggle} />
    </div>
  );
}

function WholeSplit({ preview }: { preview: SplitPreview | undefined }): ReactNode {
  const active = useWork(activeIndexOf);
  const part = preview?.parts[active];
  return (
    <>
      <div className={styles.summary}>
        {preview ? <Verdict preview={preview} /> : <Notice title="Checking" />}
        <ViewSwitch />
      </div>
      <PartList preview={preview} />
      <Blockers />
      {part && <ActivePart part={part} />}
      {preview && <Warnings preview={preview} />}
    </>
  );
}

function HowToStart(): ReactNode {
  const marks = useMarks();
  const byAddress = (
    <LinkButton inText onClick={() => setTyping(true)}>
      select by address
    </LinkButton>
  );
  return (
    <div className={styles.start}>
      <strong>Nothing is carved yet</strong>
      {marks ? (
        <Note>
          While {marks === 'plan' ? 'a plan is open' : 'you compare'}, a click only inspects. To carve, shift-click a
          block or {byAddress}.
        </Note>
      ) : (
        <Note>
          Click a block to see what carving it would cut, and shift-click to keep it. Or start from a{' '}
          <LinkButton inText onClick={() => showTab('suggestions')}>
            suggestion
          </LinkButton>
          , or {byAddress}.
        </Note>
      )}
    </div>
  );
}

export function CarvePanel(): ReactNode {
  const { preview, split } = useSplitPreview();
  const previewed = useWork((work) => work.preview?.patterns);
  const hasKept = useWork(({ parts }) => parts.length > 0);
  const isSplit = useWork(hasNamedParts) && !previewed;
  const isTyping = useWork((work) => work.isTyping);
  const active = useWork((work) => work.active);
  const opener = useRef<HTMLButtonElement>(null);
  const close = (): void => {
    opener.current?.focus();
    setTyping(false);
  };
  return (
    <div className={styles.panel}>
      <Header opener={opener} isSplit={isSplit} />
      {isTyping && <AddressBox key={active} onClose={close} />}
      {hasKept && (previewed ? <PreviewOverKept patterns={previewed} /> : !isSplit && <SelectedBlock />)}
      {(isSplit || preview) && (
        <div aria-busy={!split} data-testid="carve-preview">
          {isSplit ? <WholeSplit preview={preview} /> : preview && <OneCarve preview={preview} />}
        </div>
      )}
      {!hasKept && !previewed && !isTyping && <HowToStart />}
      <SplitActions />
      <DraggedBlocks />
    </div>
  );
}
