import { once } from "node:events";
import { readFileSync, unwatchFile, watchFile } from "node:fs";
import { createServer, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";
import sirv from "sirv";
import type { RuleFile } from "../tools/mine/ruleFile.ts";
import { packagePath } from "./paths.ts";
import { readRuleFile } from "./rule.ts";

export async function serve({ port, host, mine }: { port: number; host: string; mine?: string }): Promise<void> {
  const files = sirv(packagePath("dist/site"), {
    etag: true,
    setHeaders(response) {
      // A sandboxed frame has no origin, and may load the page's scripts only with this header.
      response.setHeader("Access-Control-Allow-Origin", "*");
      // The same address may serve another version, or a student's rule, next time.
      response.setHeader("Cache-Control", "no-cache");
    },
  });
  const server = createServer(mine === undefined ? files : withRule(mine, files)).listen(port, host);
  await once(server, "listening").catch((error: NodeJS.ErrnoException) => {
    const cause = error.code === "EADDRINUSE" ? "it is in use; choose another with --port" : error.message;
    throw new Error(`cannot listen on ${host} port ${port}: ${cause}`);
  });
  const name = host.includes(":") ? `[${host}]` : host;
  console.log(`Carom is at http://${name}:${(server.address() as AddressInfo).port}/`);
}

/** The polling interval. An editor may save by replacing the file, which a watch on the old file would miss. */
const WATCH_MS = 200;

/** Flags the page as having a student's rule, and sends the file on each save. The client is tools/mine/served.ts. */
function withRule(path: string, files: RequestListener): RequestListener {
  readRuleFile(path);
  const page = readFileSync(packagePath("dist/site/index.html"), "utf8").replace("<html ", "<html data-own-rule ");
  return (request, response) => {
    const asked = request.url?.split("?")[0];
    const begin = (type: string): typeof response =>
      response.writeHead(200, { "Content-Type": `${type}; charset=utf-8`, "Cache-Control": "no-store" });
    if (asked === "/" || asked === "/index.html") return void begin("text/html").end(page);
    if (asked !== "/mine") return files(request, response);
    const send = (): unknown => response.write(`retry: 500\ndata: ${JSON.stringify(fileOrFault(path))}\n\n`);
    begin("text/event-stream");
    send();
    watchFile(path, { interval: WATCH_MS }, send);
    response.on("close", () => unwatchFile(path, send));
  };
}

function fileOrFault(path: string): RuleFile | { fault: string } {
  try {
    return readRuleFile(path);
  } catch (error) {
    return { fault: (error as Error).message };
  }
}
