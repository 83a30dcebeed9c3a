import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";
import sirv from "sirv";
import { codeOf, type RuleFile } from "../tools/mine/guard.ts";
import { tryRule } from "./check.ts";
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
  const server = createServer(mine === undefined ? files : withRule(readRuleFile(mine).name, files)).listen(port, host);
  await once(server, "listening").catch((error: NodeJS.ErrnoException) => {
    const cause = error.code === "EADDRINUSE" ? "it is in use; choose another with --port" : error.message;
    throw new Error(`cannot listen on ${host} port ${port}: ${cause}`);
  });
  const name = host.includes(":") ? `[${host}]` : host;
  console.log(`Carom is at http://${name}:${(server.address() as AddressInfo).port}/`);
}

/** Marks the page as having a rule, and serves that as it is on disk now. tools/mine/load.ts is the other end. */
function withRule(name: string, files: RequestListener): RequestListener {
  const page = readFileSync(packagePath("dist/site/index.html"), "utf8").replace("<html ", "<html data-own-rule ");
  let tried: { file: RuleFile; fault: Promise<string | undefined> } | undefined;
  const read = async (): Promise<RuleFile & { fault?: string }> => {
    const file = readRuleFile(name);
    // A rule that never returns would hang the page, so it is tried here first.
    if (tried?.file.source !== file.source) tried = { file, fault: tryRule(file).then(({ fatal }) => fatal) };
    return { ...file, fault: await tried.fault };
  };
  return async (request, response) => {
    const path = request.url?.split("?")[0];
    const send = (type: string, body: string): unknown =>
      response.writeHead(200, { "Content-Type": `${type}; charset=utf-8`, "Cache-Control": "no-store" }).end(body);
    if (path === "/" || path === "/index.html") return send("text/html", page);
    if (path !== "/mine.json" && path !== "/mine.js") return files(request, response);
    const rule = await read().catch((error: Error) => ({ name, source: "", fault: error.message }));
    return path === "/mine.js" ? send("text/javascript", codeOf(rule)) : send("application/json", JSON.stringify(rule));
  };
}
