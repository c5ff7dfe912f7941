import fs from 'node:fs';
import path from 'node:path';
import type { Plugin } from 'vite';

const PACKAGE_FOLDER = /^\0?(.*\/node_modules\/(?:@[^/]+\/)?[^/.][^/]*)\//;

const PREFACE = `Kerf is under the MIT licence. This build includes the packages below.`;

const HCL2JSON = `It is included unchanged, under the Mozilla Public License 2.0 (https://mozilla.org/MPL/2.0/).
Its source is at https://github.com/hashicorp/terraform-cdk. Its wasm file holds hashicorp/hcl (MPL-2.0),
tmccombs/hcl2json (Apache-2.0), zclconf/go-cty (MIT) and the Go runtime (BSD-3-Clause).`;

function noticeOf(folder: string): string {
  const {
    name,
    version,
    license,
    homepage = '',
  } = JSON.parse(fs.readFileSync(path.join(folder, 'package.json'), 'utf8'));
  const texts = fs
    .readdirSync(folder)
    .filter((file) => /^(licen[cs]e|notice|copying)/i.test(file))
    .map((file) => fs.readFileSync(path.join(folder, file), 'utf8').trim());
  return [
    `${name} ${version} (${license}) ${homepage}`.trim(),
    ...(name === '@cdktf/hcl2json' ? [HCL2JSON] : []),
    ...texts,
  ].join('\n\n');
}

/**
 * Writes the licences of everything that is bundled. Vite's own `build.license` misses workers and fonts,
 * so `collect` goes into the workers' builds too.
 */
export function notices(): { collect(): Plugin; write: Plugin } {
  const folders = new Set<string>();
  const collect = (): Plugin => ({
    name: 'kerf:collect-notices',
    apply: 'build',
    generateBundle(_, bundle) {
      for (const output of Object.values(bundle)) {
        const sources =
          output.type === 'chunk' ? output.moduleIds : output.originalFileNames.map((file) => path.resolve(file));
        for (const source of sources) {
          const folder = PACKAGE_FOLDER.exec(source.replaceAll('\\', '/'))?.[1];
          if (folder) folders.add(folder);
        }
      }
    },
  });
  const write: Plugin = {
    name: 'kerf:write-notices',
    apply: 'build',
    enforce: 'post',
    generateBundle() {
      const entries = [...new Set([...folders].map(noticeOf))].sort();
      const source = `${[PREFACE, ...entries].join(`\n\n${'-'.repeat(80)}\n\n`)}\n`;
      this.emitFile({ type: 'asset', fileName: 'third-party-notices.txt', source });
    },
  };
  return { collect, write };
}
