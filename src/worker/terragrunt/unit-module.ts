// The root module that Terragrunt puts together for a unit.
import { basename } from 'pathe';
import { isIdentifier } from '../address/address';
import { configurationFiles, inFolder, pathFrom } from '../config/file-names';
import type { Module, Root } from '../config/model';
import { buildModule } from '../config/module';
import { ModuleReader } from '../config/module-reader';
import { parseConfigurationFile } from '../config/parse-file';
import { type Project, Refusal } from '../config/project';
import { FAILED } from '../eval/values/unknown';
import { stringValue } from '../eval/values/value';
import type { Diagnostic, Place } from '../protocol/diagnostic';
import type { Progress } from '../protocol/project';
import type { ParsedFile } from '../syntax/parse';
import { SourceFile } from '../syntax/source-file';
import { expressionFor, GAP_NAMESPACE } from './generated-text';
import { isWithin } from './paths';
import type { Unit } from './unit';
import { STAND_IN_FILE, unitsByModule } from './unit-of';

const META_ARGUMENTS = ['source', 'version', 'count', 'for_each', 'depends_on', 'providers'];

/** An opaque source is drawn as one opaque call, which takes the unit's inputs. */
function standIn(
  { folder, file, inputNames }: Unit,
  address: string | undefined,
  others: ParsedFile[],
): { name: string; parsed: ParsedFile } {
  const declared = new Set(others.flatMap(({ body }) => body.blocks.map(({ type, labels }) => `${type}.${labels[0]}`)));
  let name = basename(folder)
    .replace(/[^\w-]/g, '_')
    .replace(/^(?=[\d-])/, '_')
    .replace(/^_$/, 'source');
  while (declared.has(`module.${name}`)) name += '_source';
  const names = inputNames.filter((each) => isIdentifier(each) && !META_ARGUMENTS.includes(each)).sort();
  const text = [
    `# Kerf cannot read the source that ${file} names. This call stands for it.`,
    `module "${name}" {`,
    `  source = ${expressionFor(address === undefined ? FAILED : stringValue(address))}`,
    ...names.map((each) => `  ${each} = var.${each}`),
    '}',
    ...names
      .filter((each) => !declared.has(`variable.${each}`))
      .map((each) => `\nvariable "${each}" {\n  type = any\n}`),
    '',
  ].join('\n');
  return { name, parsed: parseConfigurationFile(new SourceFile(inFolder(folder, STAND_IN_FILE), text)) };
}

export async function unitModule(
  project: Project,
  unit: Unit,
  onProgress?: (progress: Progress) => void,
): Promise<Module> {
  const { folder, file, source, working } = unit;
  const reader = new ModuleReader(project, { onProgress });
  await reader.read([working.base, folder]);
  const copied = [...reader.modules.values()];
  const byPath = new Map(copied.flatMap(({ files }) => files.map((parsed) => [parsed.file.path, parsed])));
  const files = configurationFiles(working.names).flatMap((name) => {
    const generated = working.generated.get(name)?.file;
    return generated ? parseConfigurationFile(generated) : (byPath.get(working.locate(name) ?? '') ?? []);
  });
  const call = source.kind === 'opaque' ? { ...standIn(unit, source.address, files), why: source.why } : undefined;
  if (!call && files.length === 0 && unit.diagnostics.length === 0)
    throw new Refusal('This unit has no code', `${file} names no terraform.source, and has no .tf file beside it.`);
  const built = buildModule(folder, call ? [call.parsed, ...files] : files);
  const lacksFiles =
    Boolean(call) || working.lacksFiles || !working.unit.isWhole || copied.some((each) => each.lacksFiles);
  const unreadable = copied.flatMap(({ diagnostics }) =>
    diagnostics.filter(({ place }) => place && !byPath.has(place.file)),
  );
  const isAtGap = ({ file: path, line }: Place): boolean => {
    const generated = working.generated.get(pathFrom(folder, path))?.file;
    return generated?.slice(generated.lineSpan(line)).includes(GAP_NAMESPACE) ?? false;
  };
  const isSure = ({ summary, place }: Diagnostic): boolean =>
    !(place && isAtGap(place)) && !(lacksFiles && summary === 'Nothing to override');
  const module: Module = {
    ...built,
    lacksFiles,
    diagnostics: [...unit.diagnostics, ...unreadable, ...built.diagnostics.filter(isSure)],
    unit: {
      file,
      files: unit.configFiles,
      sourceFolder: source.kind === 'local' ? source.folder : undefined,
      standIn: call && { name: call.name, why: call.why },
    },
  };
  unitsByModule.set(module, unit);
  return module;
}

/** Terragrunt copies only what stands before `//` in the source, so a call that leads out of that finds nothing. */
export function checkCopied({ source, folder }: Unit, { modules }: Root): Diagnostic[] {
  if (source.kind !== 'local') return [];
  const left = modules.find((module) => !isWithin(source.copied, module.folder) && !isWithin(folder, module.folder));
  if (!left) return [];
  const detail = `Terragrunt copies only ${source.copied}, and the code calls ${left.folder}. Put "//" in the source after a folder that holds both.`;
  return [source.at.file.diagnose(source.at, 'warning', 'Called module is not copied', detail)];
}
