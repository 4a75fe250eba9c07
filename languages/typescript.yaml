typescript:
  name: TypeScript
  secondary: true
  extensions: [.ts]
  package: node-typescript
  tools: [tsc, node]
  versioned: ['{home}/lib/typescript.js']
  grants: [/usr/share/nodejs]
  compiler_grants: ['{home}']
  environment: [OPENSSL_CONF=/dev/null]
  # As tsc, but what Node itself provides needs no declarations. Declaring it here would clash with a source that does.
  compile:
    - '{node}'
    - --single-threaded
    - -e
    - |
      const ts = require("{home}/lib/typescript.js");
      const given = ts.parseCommandLine(process.argv.slice(1));
      const program = ts.createProgram(given.fileNames, { types: [], ...given.options });
      const provided = ["require", "module", "exports", "__dirname", "__filename", "process", "console", "NodeJS"];
      const isModule = (name) => require("module").builtinModules.includes(name);
      const isAboutNode = (found) => {
        const text = ts.flattenDiagnosticMessageText(found.messageText, " ");
        const [, kind, name] = /^Cannot find (name|namespace|module) '(?:node:)?([^']*)'/.exec(text) || [];
        if (kind === "module") return isModule(name);
        return Boolean(kind) && (provided.includes(name) || (name in globalThis && !isModule(name)));
      };
      const errors = [...given.errors, ...ts.getPreEmitDiagnostics(program)].filter((found) => !isAboutNode(found));
      const host = { getCanonicalFileName: String, getCurrentDirectory: process.cwd, getNewLine: () => "\n" };
      process.stderr.write(ts.formatDiagnostics(errors, host));
      process.exitCode = errors.length > 0 || program.emit().emitSkipped ? 1 : 0;
    - --
    - '{options}'
    - '{flags}'
    - '{sources}'
  options: [--target, es2022, --lib, es2022, --module, commonjs, --esModuleInterop, --skipLibCheck]
  keep: ['*.js']
  run: '{node} --max-old-space-size={heap_mb} --stack-size=16000 --single-threaded {main}'
  memory_allowance: 64MB
  out_of_memory: [JavaScript heap out of memory, Array buffer allocation failed]
  probes:
    AC: |
      const words: string[] = require("fs").readFileSync(0, "utf8").split(" ");
      console.log(Number(words[0]) + Number(words[1]));
    TLE: 'for (;;);'
    MLE: 'console.log(new Uint8Array(256 << 20).fill(1).length);'
