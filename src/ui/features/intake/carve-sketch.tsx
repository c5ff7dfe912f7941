import type { ReactNode } from 'react';
import styles from './intake.module.css';

const BOXES = [
  { x: 4, y: 48, name: 'vpc' },
  { x: 124, y: 18, name: 'subnet' },
  { x: 124, y: 78, name: 'firewall' },
  { x: 290, y: 18, name: 'database', isCarved: true },
  { x: 290, y: 78, name: 'cache', isCarved: true },
];

/** A small graph with a cut through it. */
export function CarveSketch(): ReactNode {
  return (
    <svg className={styles.sketch} viewBox="0 0 382 124" aria-hidden="true">
      <path className={styles.sketchEdge} d="M92 62c18 0 14-30 32-30M92 62c18 0 14 30 32 30" />
      <path className={styles.sketchCrossing} d="M212 32h78M212 92h78M212 92c44 0 34-60 78-60" />
      <path className={styles.sketchCut} d="M268 2 236 122" />
      {BOXES.map(({ x, y, name, isCarved }) => (
        <g key={name} data-tone={isCarved ? 'carve' : 'neutral'}>
          <rect x={x} y={y} width="88" height="28" rx="6" />
          <text x={x + 44} y={y + 18}>
            {name}
          </text>
        </g>
      ))}
    </svg>
  );
}
