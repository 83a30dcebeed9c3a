// The page uses QuickJS as compiled to plain JavaScript. It is slower than the command's, which is WebAssembly, but a
// content security policy does not refuse it.
import variant from "@jitl/quickjs-asmjs-mjs-release-sync";
import type { LabRule } from "../../sim/lab/rule.ts";
import { MEMORY_PAGES, PAGE_BYTES } from "./limits.ts";
import type { RuleFile } from "./ruleFile.ts";
import { createSandbox } from "./sandbox.ts";

export const sandboxFor = (file: RuleFile, print: (line: string) => void): Promise<() => LabRule> =>
  createSandbox(file, print, variant, limitedMemory());

/** This build imitates a WebAssembly.Memory, but has no maximum. The `grow` that it supplies is wrapped to add one. */
function limitedMemory(): WebAssembly.Memory {
  let growFreely: (pages: number) => number;
  const memory = {
    buffer: new ArrayBuffer(MEMORY_PAGES.initial * PAGE_BYTES),
    set grow(own) {
      growFreely = own;
    },
    get grow() {
      return (pages: number): number => {
        if (memory.buffer.byteLength / PAGE_BYTES + pages > MEMORY_PAGES.maximum) throw new RangeError("out of memory");
        return growFreely(pages);
      };
    },
  };
  return memory as WebAssembly.Memory;
}
