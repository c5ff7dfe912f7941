// Runs the wasm build of hcl2json. The package's own loader works in Node only.
import '@cdktf/hcl2json/wasm/wasm_exec.js';
import { messageOf } from '../lib/wording';
import type { SyntaxChecker, SyntaxResult } from './checker';

interface GoRuntime {
  importObject: WebAssembly.Imports;
  exited: boolean;
  run(instance: WebAssembly.Instance): Promise<void>;
}

interface Bridge {
  parse?: (path: string, text: string, done: (error: string | null, json: string) => void) => void;
}

const globals = globalThis as unknown as {
  Go: new () => GoRuntime;
  global: unknown;
  __parse_terraform_config_wasm__: Bridge;
};

const ERROR = /input:(\d+),(\d+)[-\d,]*: ([^;]*); (.*?)(?: input:[-\d,]+: |\]?$)/s;
/** A message may name a second place. */
const PLACE = /input:(\d+)[-\d,]*/g;

async function compile(bytes: Uint8Array<ArrayBuffer>): Promise<WebAssembly.Module> {
  // Some servers unpack a .gz file on the way, and some do not.
  if (bytes[0] !== 0x1f || bytes[1] !== 0x8b) return WebAssembly.compile(bytes);
  const unpacked = new Blob([bytes]).stream().pipeThrough(new DecompressionStream('gzip'));
  return WebAssembly.compile(await new Response(unpacked).arrayBuffer());
}

async function start(module: WebAssembly.Module): Promise<Bridge> {
  const go = new globals.Go();
  const instance = await WebAssembly.instantiate(module, go.importObject);
  const bridge: Bridge = {};
  globals.global = globalThis;
  globals.__parse_terraform_config_wasm__ = bridge;
  // It settles only when Go exits.
  void go.run(instance);
  return bridge;
}

function readError(error: string): SyntaxResult {
  const [, line, column, summary, detail = ''] = (!error.includes('convert to HCL:') && ERROR.exec(error)) || [];
  if (!summary)
    return { kind: 'unverified', reason: "HashiCorp's parser read it, but could not pass on what it found" };
  return {
    kind: 'invalid',
    summary,
    detail: detail.replace(PLACE, 'line $1'),
    line: Number(line),
    column: Number(column),
  };
}

/** The wasm starts on first use. */
export function hcl2json(loadWasm: () => Promise<Uint8Array<ArrayBuffer>>): SyntaxChecker {
  let module: Promise<WebAssembly.Module> | undefined;
  let running: Promise<Bridge> | undefined;
  return {
    async parse(_path, text) {
      let verdict: SyntaxResult | undefined;
      let reason = "HashiCorp's parser stopped on it";
      try {
        module ??= loadWasm().then(compile);
        running ??= module.then(start);
        // A fixed name keeps the user's path out of the message that is taken apart below.
        (await running).parse?.('input', text, (error, json) => {
          verdict = error ? readError(error) : { kind: 'valid', json };
        });
      } catch (error) {
        reason = `HashiCorp's parser failed: ${messageOf(error)}`;
      }
      // A Go panic gives no answer and throws nothing. After that or a stack overflow, the instance is spoilt.
      if (!verdict) running = undefined;
      return verdict ?? { kind: 'unverified', reason };
    },
  };
}
