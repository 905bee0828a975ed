// The runtime that the build puts beside the page.

declare module "*/runtime/pyodide/pyodide.mjs" {
  export { loadPyodide, version } from "pyodide";
}

declare module "*/runtime/pyscript/core.js" {
  export function PyWorker(script: string, options: object): Promise<Worker>;
  export const hooks: {
    main: { onWorker: Set<(interpreter: unknown, worker: Worker) => void> };
    worker: { onBeforeRunAsync: Set<unknown> };
  };
}
