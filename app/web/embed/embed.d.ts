// Types for embed.js. The full page's `window.playground` is a `PlaygroundApi` too.

export interface PlaygroundStats {
  fps: number;
  tick: number;
  particles: number;
  activeCells: number;
}

/** An effect's fields by their Python names, or the contents of an effect file. */
export type EffectFields = Record<string, unknown>;

export interface LaunchOptions {
  /** In CSS pixels. */
  height?: number;
  pattern?: string | EffectFields;
  color?: string | [string, string];
  text?: string;
  angle?: number;
  delay?: number;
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
  /** One burst, at page coordinates such as an event's `pageX` and `pageY`. */
  emit(effect: string | EffectFields, x: number, y: number, changes?: EffectFields): Promise<void>;
  emit(effect?: string | EffectFields, at?: Element | Event, changes?: EffectFields): Promise<void>;
  /** A rocket, from page coordinates. */
  launch(x: number, y: number, options?: LaunchOptions): Promise<void>;
  launch(from: Element | Event, options?: LaunchOptions): Promise<void>;
  launch(options?: LaunchOptions): Promise<void>;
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
