import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import sirv from "sirv";
import { packagePath } from "./paths.ts";

export async function serve({ port, host }: { port: number; host: string }): Promise<void> {
  const server = createServer(sirv(packagePath("dist/site"), { etag: true })).listen(port, host);
  await once(server, "listening").catch((error: NodeJS.ErrnoException) => {
    const cause = error.code === "EADDRINUSE" ? "it is in use; choose another with --port" : error.message;
    throw new Error(`cannot listen on ${host} port ${port}: ${cause}`);
  });
  const name = host.includes(":") ? `[${host}]` : host;
  console.log(`Carom is at http://${name}:${(server.address() as AddressInfo).port}/`);
}
