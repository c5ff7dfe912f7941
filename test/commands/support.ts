import { vi } from 'vitest';
import { UsageError } from '../../launcher/cli/errors';

/** Runs a command in this process, from the folder `cwd`. e2e/install.spec.ts runs the installed program. */
export async function runIn(cwd, command, ...args) {
  const printed = { stdout: '', stderr: '' };
  const spies = Object.keys(printed).map((name) =>
    vi.spyOn(process[name], 'write').mockImplementation((data, done) => {
      printed[name] += Buffer.from(data).toString();
      done?.();
      return true;
    }),
  );
  const before = process.cwd();
  process.chdir(cwd);
  try {
    const status = await command(args).catch((error) => {
      printed.stderr += error.message;
      return error instanceof UsageError ? 2 : 1;
    });
    return { status, ...printed, lines: printed.stdout.split('\n').slice(0, -1) };
  } finally {
    process.chdir(before);
    for (const spy of spies) spy.mockRestore();
  }
}

/** A root with a state on S3, which reads the `id` of each of `reads`. */
export const rootReading = (name, ...reads) => `terraform {
  backend "s3" {
    bucket = "states"
    key    = "${name}"
  }
}
${reads
  .map(
    (other) => `data "terraform_remote_state" "${other}" {
  backend = "s3"
  config  = { bucket = "states", key = "${other}" }
}
resource "terraform_data" "${other}" { input = data.terraform_remote_state.${other}.outputs.id }
`,
  )
  .join('')}output "id" { value = 1 }
`;
