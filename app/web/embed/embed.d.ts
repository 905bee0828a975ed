// Types for embed.js. The full page's `window.playground` is a `PlaygroundApi` too.

export interface PlaygroundStats {
  fps: number;
  tick: number;
  particles: number;
  activeCells: number;
}

export interface PlaygroundApi {
  /** Resolves once the first frame is on the canvas. */
  readonly ready: Promise<void>;
  readonly stats: PlaygroundStats;
  play(): void;
  pause(): void;
  step(ticks?: number): Promise<void>;
  /** The world as a scene file. */
  save(): Promise<Uint8Array<ArrayBuffer>>;
  load(data: Uint8Array<ArrayBuffer> | ArrayBuffer | Blob): Promise<void>;
  /** Runs Python with `world` in scope, and resolves to its last expression. */
  run(python: string): Promise<unknown>;
}

export interface PlaygroundEventMap extends Omit<HTMLElementEventMap, "error"> {
  ready: Event;
  /** Its detail is the message that the element shows. */
  error: CustomEvent<string>;
}

export interface ParticlePlaygroundElement extends HTMLElement, PlaygroundApi {
  addEventListener<Name extends keyof PlaygroundEventMap>(
    name: Name,
    listener: (event: PlaygroundEventMap[Name]) => unknown,
    options?: boolean | AddEventListenerOptions,
  ): void;
  addEventListener(
    name: string,
    listener: EventListenerOrEventListenerObject,
    options?: boolean | AddEventListenerOptions,
  ): void;
}

declare global {
  interface HTMLElementTagNameMap {
    "particle-playground": ParticlePlaygroundElement;
  }
}
