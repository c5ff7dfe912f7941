// The first picture of this build against that of another checkout.
import fs from 'node:fs';
import path from 'node:path';
import { firstPictureOf, type Setting } from './browser';
import { median } from './programs';
import { heading, row, target, whole } from './report';

export interface Subject {
  name: string;
  folder: string;
  root: string;
  /** How many times sooner this build must be. */
  sooner: number;
}

async function medians({ folder, root }: Subject, other: Setting, turns: number): Promise<[number, number]> {
  const [ours, theirs]: [number[], number[]] = [[], []];
  // A shared machine's speed drifts by more than the margin, so the two take turns, and each goes first in turn.
  for (let turn = 0; turn < turns; turn++) {
    for (const isOurs of turn % 2 ? [true, false] : [false, true])
      (isOurs ? ours : theirs).push(
        await firstPictureOf(folder, { root }, isOurs ? { pauseMs: other.pauseMs } : other),
      );
  }
  return [median(ours), median(theirs)];
}

export async function sideBySide(checkout: string, subjects: Subject[], turns: number): Promise<void> {
  if (!fs.existsSync(path.join(checkout, 'dist/index.html')))
    throw new Error(`Run "npm run build" in ${checkout} first.`);
  heading('Root', 'After a pause, ms', 'The other build', 'At once, ms', 'The other build');
  for (const subject of subjects) {
    const pairs = [
      await medians(subject, { checkout }, turns),
      await medians(subject, { checkout, pauseMs: 0 }, turns),
    ];
    row(subject.name, ...pairs.flat().map(whole));
    const ratios = pairs.map(([ours, theirs]) => theirs / ours);
    const [paused, atOnce] = ratios.map((ratio) => `${ratio.toFixed(2)}×`);
    target(
      `First picture of ${subject.name}`,
      subject.sooner > 1 ? `${subject.sooner}× sooner` : 'no later',
      `${paused} after a pause, ${atOnce} at once`,
      Math.min(...ratios) >= subject.sooner,
    );
  }
}
