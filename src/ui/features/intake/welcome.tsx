import { Lock, PackageCheck, Scissors, Waypoints } from 'lucide-react';
import type { ReactNode } from 'react';
import { CarveSketch } from './carve-sketch';
import styles from './intake.module.css';
import { OpenButtons } from './open-buttons';
import { RecentFolders } from './recent-folders';

const STEPS = [
  {
    icon: Waypoints,
    title: 'See the graph',
    text: 'The dependencies that Terraform sees, through locals, data sources and modules.',
  },
  {
    icon: Scissors,
    title: 'Preview a carve',
    text: 'Click resources to see what moving them to a root of their own would cut.',
  },
  {
    icon: PackageCheck,
    title: 'Download the split',
    text: 'The new roots, a runbook, and a script that moves the state and changes no resource.',
  },
];

export function Welcome(): ReactNode {
  return (
    <div className={styles.screen}>
      <h1 className={styles.headline}>See what depends on what. Then carve it out.</h1>
      <p className={styles.lede}>
        Kerf draws a Terraform or OpenTofu folder and splits a monolith safely. No init, no credentials.
      </p>
      <div className={styles.well}>
        <CarveSketch />
        <strong>Drop a folder anywhere on this page</strong>
        <OpenButtons />
        <RecentFolders />
        <p className={styles.privacy}>
          <Lock aria-hidden /> Your files never leave this browser.
        </p>
      </div>
      <ul className={styles.steps}>
        {STEPS.map(({ icon: Icon, title, text }) => (
          <li key={title}>
            <h2>
              <Icon aria-hidden /> {title}
            </h2>
            <p>{text}</p>
          </li>
        ))}
      </ul>
    </div>
  );
}
