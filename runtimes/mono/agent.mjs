// node agent.mjs BUILD AGENT: runs the .NET agent in the folder AGENT on the browser Mono that
// `fetch` made in BUILD. The runtime's one thread does EventPipe's work between two requests, so
// the requests are read here, where waiting does not block it.
import fs from 'node:fs';
import path from 'node:path';
import readline from 'node:readline';
import { setTimeout } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import v8 from 'node:v8';
import { WebSocketOverTcp, endSockets } from './websocket.mjs';

const [build, agent] = process.argv.slice(2).map(folder => path.resolve(folder));

// What the runtime calls its only thread in a trace.
const threadId = 1;
const pollMs = 5;

function prepareNode() {
    // Optimising the interpreter would take twice as long as a whole case.
    v8.setFlagsFromString('--no-wasm-tier-up');
    v8.setFlagsFromString('--no-wasm-dynamic-tiering');
    // The runtime takes this for its process id.
    Object.defineProperty(performance, 'timeOrigin', { value: process.pid });
    globalThis.WebSocket = WebSocketOverTcp;
    console.log = console.info = console.debug = console.error;
    // Node.js would print the line that threw, which is the whole of a minified file.
    process.on('uncaughtException', error => {
        // This is how C's exit() leaves WebAssembly.
        const isExit = error?.name === 'ExitStatus';
        if (!isExit)
            console.error(error?.stack ?? error);
        process.exit(isExit ? error.status : 1);
    });
    const exit = process.exit.bind(process);
    process.exit = status => endSockets().then(() => exit(status));
}

function mountFolders({ FS }) {
    for (const name of fs.readdirSync('/')) {
        const folder = `/${name}`;
        if (name !== 'dev' && name !== 'proc' && fs.statSync(folder, { throwIfNoEntry: false })?.isDirectory()) {
            FS.mkdirTree(folder);
            FS.mount(FS.filesystems.NODEFS, { root: fs.realpathSync(folder) }, folder);
        }
    }
}

function environment() {
    const variables = { ...process.env };
    if (variables.DOTNET_DiagnosticPorts)
        variables.DOTNET_DiagnosticPorts = variables.DOTNET_DiagnosticPorts.replace(/(?<=^|;)(?=[^;,])/g, 'ws://');
    return variables;
}

async function startRuntime() {
    const { dotnet } = await import(pathToFileURL(`${build}/dotnet.js`));
    const assembly = name => ({ name, virtualPath: name, buffer: fs.readFileSync(`${build}/managed/${name}`) });
    const configProperties = {
        APP_PATHS: `${build}/managed:${agent}`,
        'System.Globalization.PredefinedCulturesOnly': false,
    };
    return dotnet.withModuleConfig({ preRun: [mountFolders] }).withConfig({
        mainAssemblyName: 'epconform-agent',
        globalizationMode: 'invariant',
        environmentVariables: environment(),
        virtualWorkingDirectory: process.cwd(),
        runtimeConfig: { runtimeOptions: { configProperties } },
        resources: {
            jsModuleNative: [{ name: 'dotnet.native.js' }],
            jsModuleRuntime: [{ name: 'dotnet.runtime.js' }],
            jsModuleDiagnostics: [{ name: 'dotnet.diagnostics.js' }],
            wasmNative: [{ name: 'dotnet.native.wasm' }],
            // The others are read from APP_PATHS when they are needed.
            coreAssembly: ['System.Private.CoreLib.dll', 'System.Runtime.InteropServices.JavaScript.dll'].map(assembly),
        },
    }).create();
}

// Returns the exit status.
async function serve(glue) {
    const send = line => process.stdout.write(`${line}\n`);
    send(glue.Start(`${agent}/`).replace(/ pid=\d+/, ` pid=${process.pid}`).replace(/ thread=\d+/, ` thread=${threadId}`));
    for await (const line of readline.createInterface({ input: process.stdin })) {
        if (line.trim() === '')
            continue;
        let answer;
        while ((answer = glue.Answer(line)) === '')
            await setTimeout(pollMs);
        send(answer);
        const status = glue.End();
        if (status >= 0)
            return status;
    }
    while (glue.Answer('') === '')
        await setTimeout(pollMs);
    return glue.End();
}

prepareNode();
const runtime = await startRuntime();
await runtime.runMain('epconform-agent', []);
const { EpConform } = await runtime.getAssemblyExports('epconform-glue');
runtime.exit(await serve(EpConform.Mono.Glue));
