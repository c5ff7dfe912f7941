import { memo, type ReactNode } from 'react';
import { type LegendEntry, legendOf, SAMPLE_HEIGHT } from '../../worker/drawing/legend';
import { counted } from '../../worker/lib/wording';
import type { ArrowKind, Picture } from '../../worker/protocol/picture';
import { Tooltip } from '../kit/tooltip';
import { setFilters, useViewSettings } from '../state/view';
import styles from './canvas.module.css';
import type { Look } from './elements';
import { Shapes } from './shapes';

function Entry({ entry: { sample, width, label } }: { entry: LegendEntry }): ReactNode {
  return (
    <>
      <svg width={width} height={SAMPLE_HEIGHT} aria-hidden="true">
        <Shapes shapes={sample} />
      </svg>
      {label}
    </>
  );
}

function EdgeSwitch({ entry, kind, count }: { entry: LegendEntry; kind: ArrowKind; count: number }): ReactNode {
  const hidden = useViewSettings().hiddenEdges;
  const isOn = !hidden.includes(kind);
  const toggle = (): void =>
    setFilters({ hiddenEdges: isOn ? [...hidden, kind] : hidden.filter((each) => each !== kind) });
  return (
    <Tooltip text={`${entry.meaning}. Click to ${isOn ? 'hide' : 'show'} ${counted(count, 'edge')}.`}>
      <button
        type="button"
        role="switch"
        aria-checked={isOn}
        aria-label={`${entry.label} edges`}
        className={styles.entry}
        onClick={toggle}
      >
        <Entry entry={entry} />
      </button>
    </Tooltip>
  );
}

/** Each kind of edge is also its own switch. */
export function LegendList({
  entries,
  edgeCounts,
}: { entries: LegendEntry[] } & Pick<Picture, 'edgeCounts'>): ReactNode {
  return (
    <ul className={styles.legend} aria-label="Legend">
      {entries.map((entry) => (
        <li key={entry.label}>
          {entry.kind ? (
            <EdgeSwitch entry={entry} kind={entry.kind} count={edgeCounts.get(entry.kind) ?? 0} />
          ) : (
            <Tooltip text={entry.meaning}>
              <span className={styles.entry}>
                <Entry entry={entry} />
              </span>
            </Tooltip>
          )}
        </li>
      ))}
    </ul>
  );
}

export const Legend = memo(function Legend({ picture, marks }: Pick<Look, 'picture' | 'marks'>): ReactNode {
  return <LegendList entries={legendOf(picture, marks.legend)} edgeCounts={picture.edgeCounts} />;
});
