// What the build puts beside the page's own modules.

declare module "*/release.js" {
  /** The size of each file that start-up needs, by its path from this module. */
  export const downloads: Record<string, number>;
  /** What Python will say of a new world. */
  export const description: any;
  export const values: Record<string, unknown>;
  /** Each mood of a greeting, with its two colours. */
  export const moods: Record<string, string[]>;
}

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

/** The build writes this at the top of the service worker. */
declare const RELEASE: { home: string; entries: string[]; assets: Record<string, string> };
