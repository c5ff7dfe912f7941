import type { Root } from '../config/model';
import { remembered } from '../lib/remembered';
import { worstFirst } from '../lib/worst-first';
import type { ProblemsApi } from '../protocol/api';
import type { Diagnostic } from '../protocol/diagnostic';
import type { ResolvedRoot } from '../resolve/resolved-root';
import type { ParsedFile } from '../syntax/parse';
import { isBroken, type Verification, verifyFiles } from '../syntax/verify';
import type { Handlers, RootContext } from './root-context';

const verifications = new WeakMap<Root, Promise<Verification>>();

const filesOf = ({ graph }: ResolvedRoot): ParsedFile[] => graph.root.modules.flatMap((module) => module.files);

function verificationOf({ request, root, projects, host }: RootContext): Promise<Verification> {
  return remembered(verifications, root.graph.root, () =>
    verifyFiles(filesOf(root), host.syntaxChecker, (done, total) => {
      host.report({ task: 'verify', step: 'Checking syntax', done, total });
      return projects.has(request.project);
    }),
  );
}

async function diagnosticsWith(root: ResolvedRoot, verification: Promise<Verification>): Promise<Diagnostic[]> {
  const [{ reworded, findings }, facts] = await Promise.all([verification, root.facts()]);
  const wordings = new Map([...reworded].map(([{ place }, { summary, detail }]) => [place, { summary, detail }]));
  const read = root.graph.diagnostics.map((each): Diagnostic => ({ ...each, ...wordings.get(each.place) }));
  return worstFirst([...read, ...findings, ...(await facts.diagnostics())]).map((each) => facts.secrets.cleared(each));
}

export const problemsApi: Handlers<ProblemsApi> = {
  async verifySyntax(context) {
    const { files, findings } = await verificationOf(context);
    const disagreements = findings.filter(({ severity }) => severity === 'warning').length;
    return { files, disagreements, unconfirmed: findings.length - disagreements };
  },

  async earlyDiagnostics({ root }) {
    if (root.graph.diagnostics.length === 0) return [];
    const { secrets } = await root.facts();
    return worstFirst(root.graph.diagnostics).map((each) => secrets.cleared(each));
  },

  diagnostics: (context) => diagnosticsWith(context.root, verificationOf(context)),

  codeDiagnostics: ({ root, host }) =>
    diagnosticsWith(
      root,
      verifyFiles(filesOf(root).filter(isBroken), host.syntaxChecker, () => true),
    ),
};
