// From a carve to the files of its split. Nothing is handed back that has not passed the checks.
import type { GraphNode } from '../../graph/model';
import { NEW_ROOT_QUESTION, type SplitOptions, type SplitResult, type Stages } from '../../protocol/split';
import type { Authority } from '../../syntax/authority';
import { addressesOf, blocker } from '../verdict/finding';
import { judgeCarve } from '../verdict/judge';
import { runChecks } from './checks';
import { type Drafts, draftRelease, draftSplit } from './drafts';
import { enginesFor, engineWarnings } from './engines';
import { readVarFiles } from './files/var-files';
import { Form } from './form';
import { variablesOf } from './new-root';
import { fatesOf, filesRead, historyOf, inputsToSupply } from './summary';
import { type Original, Workshop } from './workshop';

function stagesOf(shop: Workshop, { bridge, newRoot, forgetting, final }: Drafts): Stages {
  return {
    bridge: shop.changes(new Map(), bridge),
    newRoot: shop.changes(new Map(), newRoot?.texts ?? new Map()),
    copies: newRoot?.copies ?? [],
    oldRoot: shop.changes(bridge, forgetting.texts),
    cleanup: shop.changes(forgetting.texts, final.texts),
  };
}

export async function generateSplit(
  original: Original,
  members: ReadonlySet<GraphNode>,
  { mode, newRoot, answers }: SplitOptions,
  authority: Authority,
): Promise<SplitResult> {
  const { estate, graph, inputs } = original;
  const { module } = graph.root.scope;
  const facts = await original.facts();
  const judgement = judgeCarve(original, members, { mode, facts });
  const { cut, direction, order } = judgement;
  if (judgement.verdict === 'blocked') return { kind: 'blocked', blockers: judgement.blockers };
  const read = await readVarFiles(estate, module.folder, inputs.varFiles);
  const unreadable = read.filter((each) => 'code' in each);
  if (unreadable.length > 0) return { kind: 'blocked', blockers: unreadable };

  const shop = new Workshop(
    estate,
    cut,
    facts,
    read.filter((each) => 'parsed' in each),
  );
  const form = new Form({ ...answers, [NEW_ROOT_QUESTION]: newRoot });
  const drafts = mode === 'split' ? await draftSplit(shop, form, judgement.newRoot) : draftRelease(shop, form);
  const { questions } = form;
  if (!drafts) return { kind: 'questions', questions };
  if (drafts.newRoot?.blockers.length) return { kind: 'blocked', blockers: drafts.newRoot.blockers };

  const stages = stagesOf(shop, drafts);
  const checks = await runChecks(original, cut, drafts, stages, authority);
  const failed = checks.filter(({ status }) => status === 'failed');
  if (failed.length > 0) {
    const summary = 'The generated files failed a check';
    return {
      kind: 'blocked',
      blockers: failed.map(({ name, detail }) => blocker('failed-check', summary, `${name}: no. ${detail}.`)),
    };
  }
  const engines = enginesFor(module, drafts.findsMarks);
  return {
    kind: 'split',
    questions,
    split: {
      mode,
      oldRoot: module.folder,
      newRoot: drafts.newRoot?.folder ?? null,
      direction,
      order,
      carved: addressesOf(members),
      stages,
      read: filesRead(shop, drafts),
      ...historyOf(cut),
      backends: drafts.backends,
      varFiles:
        drafts.newRoot?.varFiles ?? shop.varFiles.map(({ parsed, use }) => ({ old: parsed.file.path, new: null, use })),
      variables: {
        old: variablesOf(drafts.forgetting.objects),
        new: variablesOf(drafts.newRoot?.objects ?? new Set()),
      },
      crossings: drafts.crossings,
      fates: fatesOf(cut, drafts),
      inputs: mode === 'release' ? inputsToSupply(cut) : [],
      warnings: [...engineWarnings(module, engines), ...judgement.warnings, ...drafts.warnings],
      engines,
      checks,
    },
  };
}
