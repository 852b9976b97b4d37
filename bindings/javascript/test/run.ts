// Runs the checks in Node, then in headless Chromium. Usage, where the package is installed: node run.js TABLE
import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { promisify } from 'node:util';

import { checkAll } from './checks.js';

const table = readFileSync(process.argv[2], 'utf8');
const verdict = checkAll(table);
console.log(`Node: ${verdict}`);

const page = `<script type="importmap">{"imports": {"aliquot": "/node_modules/aliquot/dist/index.js"}}</script>
<script>onerror = (message) => document.write(message);</script>
<script type="module">
  import { checkAll } from '/checks.js';
  document.body.textContent = checkAll(${JSON.stringify(table)});
</script><body>`;

const server = createServer(({ url = '/' }, response) => {
  response.setHeader('content-type', url === '/' ? 'text/html' : 'text/javascript');
  (url === '/' ? Promise.resolve(page) : readFile(`.${url}`)).then(
    (content) => response.end(content),
    () => response.writeHead(404).end(),
  );
}).listen(0, '127.0.0.1');
await once(server, 'listening');

const { stdout } = await promisify(execFile)('chromium', [
  '--headless', '--disable-gpu', '--disable-quic', '--no-first-run', '--disable-background-networking',
  '--disable-component-update', '--disable-sync', '--user-data-dir=profile', '--dump-dom',
  ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []), // It does not start as root otherwise.
  `http://127.0.0.1:${(server.address() as AddressInfo).port}/`,
]).finally(() => server.close());
if (!stdout.includes(`<body>${verdict}</body>`)) throw new Error(`Chromium gave ${stdout.slice(-500)}`);
console.log(`Chromium: ${verdict}`);
