// A static host on loopback, which serves the site below a sub-path.

import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";

const BASE = "/some/archive/";
const TYPES = { ".html": "text/html" };

export async function serve(folder) {
  const server = createServer(async (request, response) => {
    const path = new URL(request.url, "http://localhost").pathname;
    const name = path.slice(BASE.length) || "index.html";
    const content = path.startsWith(BASE) && (await readFile(join(folder, name)).catch(() => undefined));
    response.writeHead(content ? 200 : 404, { "content-type": TYPES[extname(name)] ?? "application/octet-stream" });
    response.end(content || "");
  });
  await new Promise(resolve => server.listen(0, "127.0.0.1", resolve));
  return { address: `http://127.0.0.1:${server.address().port}${BASE}`, close: () => server.close() };
}
