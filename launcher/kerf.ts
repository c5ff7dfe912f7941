#!/usr/bin/env node
import fs from 'node:fs';
import { didYouMean } from '../src/worker/config/did-you-mean';
import { messageOf } from '../src/worker/lib/wording';
import type { Command } from './cli/command';
import { UsageError } from './cli/errors';
import { clearProgress, printProblem } from './cli/terminal';

/** Each is loaded only when it runs, so that serving a folder never loads the core. */
const COMMANDS = new Map<string, [summary: string, load: () => Promise<{ command: Command }>]>([
  ['export', ['print a root or the map as JSON, SVG, DOT or Mermaid', () => import('./commands/export')]],
  ['diff', ['print what changed since a git revision, as Markdown', () => import('./commands/diff')]],
  ['affected', ['list the roots to plan after a change, in order', () => import('./commands/affected')]],
  ['check', ['find errors, rings between roots, and reads of missing outputs', () => import('./commands/check')]],
  ['split', ['write the bundle that splits a root', () => import('./commands/split')]],
]);

const typed = process.argv.slice(2);
const args = typed[0] === 'help' && !fs.existsSync('help') ? [...typed.slice(1, 2), '--help'] : typed;
const [first = '', ...rest] = args;
const [, load] = COMMANDS.get(first) ?? [];

async function run(): Promise<number> {
  if (load) return (await load()).command(rest);
  const offer = /^\w+$/.test(first) && !fs.existsSync(first) && didYouMean(first, COMMANDS.keys());
  if (offer) throw new UsageError(`there is no command or folder "${first}".${offer}`);
  const misplaced = rest.find((each) => COMMANDS.has(each) && !fs.existsSync(each));
  if (misplaced) throw new UsageError(`the command comes first, as in kerf ${misplaced} FOLDER.`);
  const summaries = [...COMMANDS].map(([name, [summary]]) => `  ${name.padEnd(12)}${summary}`).join('\n');
  return (await import('./commands/serve')).serveFolder(args, summaries);
}

// Never process.exit, which would cut short what a pipe has not taken yet.
process.exitCode = await run().catch((error: unknown) => {
  const isUsage = error instanceof UsageError;
  printProblem(messageOf(error), ...(isUsage ? [`See kerf ${load ? `${first} ` : ''}--help.`] : []));
  return isUsage ? 2 : 1;
});
clearProgress();
