// Why a plan changes what it does, as Markdown for a pull request.
import { code, plain } from '../lib/markdown-text';
import { causeLead, causeName, reasonText, toDo } from '../lib/plan-wording';
import { counted, someOf } from '../lib/wording';
import type { BlockChange, PlanReport } from '../protocol/plan';
import { section } from './markdown';

/** GitHub takes 65,536 characters in a comment. */
const ROOM = 27_000;
const MOST_NAMED = 5;
const LONGEST_NAME = 200;
const LONGEST_WARNING = 1500;

const cut = (text: string, length: number): string => (text.length > length ? `${text.slice(0, length)}…` : text);
const name = (text: string): string => code(cut(text, LONGEST_NAME));

function bullet({ address, counts, instances, reasons, causes, effects }: BlockChange): string {
  const actions = counts.map(([action, count]) => (count > 1 ? `${action} ×${count.toLocaleString('en')}` : action));
  const listed = instances.items.map((each) => `${name(each.address)} (${each.action ?? 'drift'})`);
  const lines = [
    listed.length > 0 && `${someOf(listed, instances.total)}.`,
    ...causes.items.slice(0, MOST_NAMED).map((cause) => `${causeLead(cause, name)} ${name(causeName(cause))}.`),
    causes.total > MOST_NAMED && `And ${counted(causes.total - MOST_NAMED, 'more cause')}.`,
    ...reasons.map((reason) => reasonText(reason, name)),
    effects.total > 0 && `Downstream: ${someOf(effects.items.slice(0, MOST_NAMED).map(name), effects.total)}.`,
  ];
  const heading = `- **${actions.join(', ') || 'drift'}** ${name(address)}`;
  return [heading, ...lines.filter(Boolean)].join('\n  - ');
}

export async function planMarkdown(root: string, report: PlanReport): Promise<string> {
  const { counts, outputs, warnings, origins, effects } = report;
  const totals = [...counts.map(toDo), ...(outputs > 0 ? [`${counted(outputs, 'output')} to change`] : [])];
  const parts = [
    `## Plan for ${root === '.' ? 'the root module' : name(root)}`,
    totals.join(' · ') || 'No changes.',
    ...warnings.map(({ summary, detail }) => `> **${summary}.** ${plain(cut(detail, LONGEST_WARNING))}`),
    ...(await section('No cause upstream', origins.items, bullet, { room: ROOM, total: origins.total })),
    ...(await section('Follows from other changes', effects.items, bullet, { room: ROOM, total: effects.total })),
  ];
  return `${parts.join('\n\n')}\n`;
}
