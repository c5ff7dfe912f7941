import { NO_FILTERS } from '../../src/worker/lib/view-options';
import { defineCommand } from '../cli/command';
import { INPUT_OPTIONS, rootRequest } from '../cli/inputs';
import { namedRoot, openFolder } from '../cli/opened-folder';
import { printDocument, printProblem } from '../cli/terminal';

export const command = defineCommand({
  usage: 'kerf export [FOLDER] [--root PATH] [--format json|svg|dot|mermaid] [OPTIONS]',
  about: ['Prints a root as the page exports it.'],
  examples: [['A picture of one root', 'kerf export . --root envs/prod --format svg > docs/prod.svg']],
  options: {
    root: { value: 'PATH', help: 'The root or unit, as a path from FOLDER.' },
    format: { value: 'FORMAT', choices: ['json', 'svg', 'dot', 'mermaid'], help: 'json, svg, dot or mermaid.' },
    ...INPUT_OPTIONS,
  },
  async run(folder, values) {
    const opened = await openFolder(folder);
    const request = await rootRequest(opened, await namedRoot(opened, values.root ?? '.'), values);
    const { format = 'json' } = values;
    if (format === 'json') return printDocument(await opened.api.exportSplit(request, { parts: [] }));
    const stage = { width: 830, height: 750 };
    const view = { ...NO_FILTERS, grouping: 'auto', referrers: false, lens: { kind: 'all' }, stage } as const;
    const { text, caveat } = await opened.api.exportPicture(request, view, { format, extent: 'root', parts: [] });
    if (caveat) printProblem(caveat);
    await printDocument(text);
  },
});
