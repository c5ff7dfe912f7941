import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import open from 'open';
import { version } from '../../package.json';
import { messageOf } from '../../src/worker/lib/wording';
import { realFolder } from '../cli/real-folder';
import { printDocument, printProblem } from '../cli/terminal';
import { type Served, serve } from '../server';

/** One usual port gives one origin, so the browser finds the work that it kept. */
const USUAL_PORT = 5373;
const APP = fileURLToPath(new URL('../dist', import.meta.url));

const helpWith = (commands: string): string => `Usage: kerf [FOLDER] [--port N] [--no-open]
       kerf COMMAND [FOLDER] [OPTIONS]

Serves Kerf on this machine only, and opens it in the browser. With FOLDER it opens that
folder, follows the symbolic links inside it, and redraws when a file changes. If
TF_DATA_DIR is set, downloaded modules and the selected workspace are read from there.
A folder that is named like a command is opened as ./NAME.

  --port N    listen on port N; 0 takes any free port (default: ${USUAL_PORT}, or any if that is busy)
  --no-open   only print the URL
  --version   print the version
  --help      print this text

Commands, which need no browser. See kerf COMMAND --help.
${commands}

Examples:
  kerf infrastructure
  kerf export infrastructure --root envs/prod --format svg > prod.svg
`;

async function listen(port: string | undefined, folder: string | undefined): Promise<Served> {
  if (port !== undefined && !(/^\d+$/.test(port) && Number(port) <= 65_535)) {
    throw new Error(`--port takes a number from 0 to 65535, not "${port}".`);
  }
  try {
    return await serve(APP, Number(port ?? USUAL_PORT), folder);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'EADDRINUSE') throw error;
    if (port === undefined) return serve(APP, 0, folder);
    throw new Error(`port ${port} is already in use. Choose another with --port.`);
  }
}

async function start(args: string[], commands: string): Promise<void> {
  const { values, positionals } = parseArgs({
    args,
    allowPositionals: true,
    options: {
      port: { type: 'string' },
      'no-open': { type: 'boolean' },
      version: { type: 'boolean', short: 'v' },
      help: { type: 'boolean', short: 'h' },
    },
  });
  if (values.help || values.version) return printDocument(values.help ? helpWith(commands) : `${version}\n`);
  const [folder, extra] = positionals;
  if (extra !== undefined) throw new Error('name one folder only. Put quotes around a path with spaces.');
  const served = await listen(values.port, folder === undefined ? undefined : realFolder(folder));
  await printDocument(`Kerf is at ${served.url}\nPress Ctrl-C to stop.\n`);
  if (values['no-open']) return;
  const cannotOpen = (): void => printProblem('no browser could be started. Open the URL yourself.');
  await open(served.ticketUrl()).then((browser) => browser.on('error', cannotOpen), cannotOpen);
}

/** `commands` are the lines of the help about the others. Every failure to start has the status 1. */
export async function serveFolder(args: string[], commands: string): Promise<number> {
  try {
    await start(args, commands);
    return 0;
  } catch (error) {
    const isUsage = (error as NodeJS.ErrnoException).code?.startsWith('ERR_PARSE_ARGS');
    printProblem(isUsage ? `${messageOf(error).split('. ')[0]}. See kerf --help.` : messageOf(error));
    return 1;
  }
}
