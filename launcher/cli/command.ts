// A command's options are one table, which gives its parser, its types and its help.
import { parseArgs } from 'node:util';
import { didYouMean } from '../../src/worker/config/did-you-mean';
import { UsageError } from './errors';
import { printDocument } from './terminal';

export interface Option {
  /** What the help calls its value. An option with neither this nor `choices` is a flag. */
  value?: string;
  choices?: readonly string[];
  multiple?: true;
  short?: string;
  help: string;
}

export type Options = Record<string, Option>;

type ValueOf<Each extends Option> = Each extends { multiple: true }
  ? string[]
  : Each extends { choices: readonly (infer Choice)[] }
    ? Choice | undefined
    : Each extends { value: string }
      ? string | undefined
      : boolean;

export type Values<Table extends Options> = { [Name in keyof Table]: ValueOf<Table[Name]> };

interface Definition<Table extends Options> {
  /** What follows "Usage: ". */
  usage: string;
  /** Paragraphs, each a string. They are wrapped. */
  about: string[];
  options: Table;
  /** Command lines, each with what it does. */
  examples: [purpose: string, line: string][];
  /** `folder` is as it was typed, or `.`. It gives the exit status, or nothing for 0. A thrown error gives 1. */
  run(folder: string, values: Values<Table>): Promise<number | undefined> | Promise<void>;
}

/** Takes the arguments after the command's name, and gives the exit status. */
export type Command = (args: string[]) => Promise<number>;

const WIDTH = 100;
const HELP_COLUMN = 28;
const HELP_OPTION: Options = { help: { short: 'h', help: 'Print this text.' } };

function wrapped(text: string, indent = 0): string {
  const lines = text.match(new RegExp(`\\S(?:.{0,${WIDTH - indent - 1}}(?=\\s|$)|\\S*)`, 'g')) ?? [];
  return lines.join(`\n${' '.repeat(indent)}`);
}

function optionHelp([name, { value, choices, multiple, short, help }]: [string, Option]): string {
  const flag = `  ${short ? `-${short}, ` : ''}--${name} ${value ?? choices?.join('|') ?? ''}`.trimEnd();
  const lead = flag.length + 2 > HELP_COLUMN ? `${flag}\n${' '.repeat(HELP_COLUMN)}` : flag.padEnd(HELP_COLUMN);
  return lead + wrapped(multiple ? `${help} May be repeated.` : help, HELP_COLUMN);
}

const helpOf = ({ usage, about, examples }: Omit<Definition<Options>, 'run'>, options: Options): string =>
  `${[
    `Usage: ${usage}`,
    ...about.map((paragraph) => wrapped(paragraph)),
    `Examples:\n${examples.map(([purpose, line]) => `  # ${purpose}\n  ${line}`).join('\n\n')}`,
    `Options:\n${Object.entries(options).map(optionHelp).join('\n')}`,
  ].join('\n\n')}\n`;

const takesValue = ({ value, choices }: Option): boolean => value !== undefined || choices !== undefined;

function parse(args: string[], options: Options): { values: Record<string, unknown>; positionals: string[] } {
  const entries = Object.entries(options);
  const { tokens, positionals } = parseArgs({
    args,
    // Its own messages would repeat a value, which may be a secret.
    strict: false,
    tokens: true,
    options: Object.fromEntries(
      entries.map(([name, option]) => [
        name,
        { type: takesValue(option) ? 'string' : 'boolean', ...(option.short && { short: option.short }) } as const,
      ]),
    ),
  });
  const values: Record<string, unknown> = Object.fromEntries(
    entries.map(([name, option]) => [name, option.multiple ? [] : takesValue(option) ? undefined : false]),
  );
  for (const token of tokens) {
    if (token.kind !== 'option') continue;
    const { name, rawName, value, inlineValue, index } = token;
    const option = Object.hasOwn(options, name) ? options[name] : undefined;
    if (!option) {
      // The engines write their options with one dash.
      const [typed = rawName] = (args[index] ?? '').split('=');
      const flags = entries.map(([each]) => `--${each}`);
      throw new UsageError(`there is no option ${typed}.${didYouMean(typed, flags)}`);
    }
    if (!takesValue(option)) {
      if (value !== undefined) throw new UsageError(`${rawName} takes no value.`);
    } else if (!value) throw new UsageError(`${rawName} needs a value.`);
    else if (!inlineValue && /^-./.test(value)) {
      throw new UsageError(`${rawName} needs a value. If that starts with a dash, write --${name}=VALUE.`);
    } else if (option.choices && !option.choices.includes(value)) {
      throw new UsageError(`${rawName} takes one of ${option.choices.join(', ')}, not "${value}".`);
    } else if (!option.multiple && values[name] !== undefined) throw new UsageError(`give --${name} only once.`);
    if (option.multiple) (values[name] as unknown[]).push(value);
    else values[name] = value ?? true;
  }
  return { values, positionals };
}

export function defineCommand<const Table extends Options>(definition: Definition<Table>): Command {
  const options = { ...definition.options, ...HELP_OPTION };
  return async (args) => {
    const { values, positionals } = parse(args, options);
    if (values.help) {
      await printDocument(helpOf(definition, options));
      return 0;
    }
    const [folder = '.', extra] = positionals;
    if (extra !== undefined)
      throw new UsageError('name one folder only. Put quotes around a pattern, or a path with spaces.');
    return (await definition.run(folder, values as Values<Table>)) ?? 0;
  };
}
