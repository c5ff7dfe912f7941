// The first picture of this build against that of another checkout.
import fs from 'node:fs';
import path from 'node:path';
import { type Setting, type Visit, visit } from './browser';
import { median } from './programs';
import { heading, row, target, whole } from './report';

export interface Subject {
  name: string;
  folder: string;
  root: string;
  /** How many times sooner this build must be. */
  sooner: number;
}

/** Ours, and the other build's. */
type Turns = [Visit[], Visit[]];

const medians = ([ours, theirs]: Turns, time: 'firstPictureMs' | 'sinceLoadMs'): [number, number] => [
  median(ours.map((each) => each[time])),
  median(theirs.map((each) => each[time])),
];

async function takeTurns({ folder, root }: Subject, other: Setting, turns: number): Promise<Turns> {
  const [ours, theirs]: Turns = [[], []];
  // A shared machine's speed drifts by more than the margin, so the two take turns, and each goes first in turn.
  for (let turn = 0; turn < turns; turn++) {
    for (const isOurs of turn % 2 ? [true, false] : [false, true])
      (isOurs ? ours : theirs).push(
        await visit(folder, { root }, async (times) => times, isOurs ? { pauseMs: other.pauseMs } : other),
      );
  }
  return [ours, theirs];
}

export async function sideBySide(checkout: string, subjects: Subject[], turns: number): Promise<void> {
  if (!fs.existsSync(path.join(checkout, 'dist/index.html')))
    throw new Error(`Run "npm run build" in ${checkout} first.`);
  heading(
    'Root',
    'After a pause, ms',
    'The other build',
    'At once, ms',
    'The other build',
    'With loading, ms',
    'The other build',
  );
  for (const subject of subjects) {
    const later = await takeTurns(subject, { checkout }, turns);
    const soon = await takeTurns(subject, { checkout, pauseMs: 0 }, turns);
    const pairs = [later, soon].map((each) => medians(each, 'firstPictureMs'));
    row(subject.name, ...[...pairs.flat(), ...medians(soon, 'sinceLoadMs')].map(whole));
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
