// The shapes of what Python sends.

/** @typedef {[number, number]} Point */

/** @typedef {{value: number, color: string, place: number}} Stop of a legend's scale */
/** @typedef {{speed: number, direction: number, pressure: number}} AirProbe */
/** @typedef {{material: string, celsius: number, air?: AirProbe}} Probe */

/**
 * @typedef {object} Control
 * @property {string} name
 * @property {string} label
 * @property {"slider" | "count" | "switch" | "options" | "colors" | "background" | "pictured" | "text"} control
 * @property {number} low
 * @property {number} high
 * @property {number} step
 * @property {string} unit
 * @property {string[]} options
 * @property {number} least
 * @property {number} most
 * @property {number} side of a picture, in pixels at most
 * @property {string} [section]
 */

/**
 * @typedef {object} Material
 * @property {string} name
 * @property {string} label
 * @property {string} description
 * @property {string} group
 * @property {string} phase
 * @property {string} texture
 * @property {string[]} colors
 * @property {string[]} sprite rows of digits, which count its colours from 1
 */

/**
 * @typedef {object} Card
 * @property {[string, string][]} facts topics and sentences, with materials' names in braces
 * @property {boolean} hasCode whether the material is written in the rule language
 */

/**
 * @typedef {object} Tool
 * @property {string} name
 * @property {string} family
 * @property {string} hint
 * @property {string[]} controls
 * @property {string[]} actions
 * @property {string} [size] the control that sets its radius
 */

/**
 * @typedef {object} Description
 * @property {Material[]} materials
 * @property {Material[]} byproducts those that are in no group
 * @property {Tool[]} tools
 * @property {Control[]} controls
 * @property {Control[]} effectFields
 * @property {string[]} forces
 * @property {string[]} worldValues those that a saved world brings back by itself
 * @property {string[]} presets
 * @property {Stop[]} thermal in °C
 * @property {Stop[]} pressure in cells of water
 * @property {{name: string, group: string, description: string, idea: string, focus: Point}[]} gallery
 */

/**
 * @typedef {object} Challenge
 * @property {string} name
 * @property {string} text its goal, or once it is decided, what happened
 * @property {"" | "won" | "lost"} outcome
 * @property {string} gauge what `percent` measures
 * @property {number} percent
 * @property {number} seconds
 * @property {boolean} isTiming
 * @property {{label: string, tool: string, left: number}[]} moves
 */

/** @typedef {{x: number, y: number, rate: number, total: number, history: number[]}} Meter */
/** @typedef {{x: number, y: number, text: string, action: string, subject: number[]}} Hint the last three may be empty */
/** @typedef {{kind: string, points: Point[], radius: number}} Figure */

/**
 * @typedef {object} Overlay
 * @property {{text: string, x: number, y: number}[]} labels
 * @property {Meter[]} meters
 * @property {Hint[]} hints
 * @property {Figure[]} figures
 */

/** @typedef {{name: string, low?: number, high?: number, step?: number, value?: number}} ScriptControl a button has only a name */

/**
 * @typedef {object} ChartData
 * @property {string[]} lines
 * @property {("line" | "dots" | "bars")[]} styles
 * @property {string} xlabel
 * @property {(number | undefined)[][]} columns x, and then each line's
 * @property {(number | undefined)[]} latest each line's, if the chart grows a point at a time
 */

/** @typedef {{flames: number, hisses: number, across: number}} Blaze */

/**
 * A picture in parts, from render/layers.py.
 * @typedef {object} Layers
 * @property {Record<string, Point>} spans where each array lies among the bytes that come with it
 * @property {Point} size
 * @property {number} top the first of the rows of cells that it holds
 * @property {boolean} isLit
 * @property {boolean} isTransparent
 * @property {number[]} flash this and the rest are those of the `Scene` in gpu/shared.wgsl
 * @property {Point} flashAt
 * @property {number} glow
 * @property {number} grain
 * @property {number} tick
 * @property {number} hiding
 * @property {number} greying
 */

/**
 * @typedef {object} Frame
 * @property {{tick: number, particles: number, capacity: number, activeCells: number, tickMs: number}} stats
 * @property {number} edits
 * @property {number} ticks how many have run since the last frame
 * @property {boolean} resting nothing has stirred for a while, so frames may come seldom
 * @property {[string, number][]} sounds each with its place, from 0 at the left to 1
 * @property {Blaze} blaze
 * @property {Probe} [probe]
 * @property {Layers} [layers]
 * @property {string[]} notices
 * @property {Record<string, unknown>} values those that have changed; so too for the rest
 * @property {Point} [size]
 * @property {Point} [focus] what to keep in view, in shares of the world's width and height
 * @property {Overlay} [overlay]
 * @property {Description} [description]
 * @property {ScriptControl[]} [controls]
 * @property {[string, ChartData | undefined][]} [charts]
 * @property {import("./code/output.js").Transcript} [said] by a script's hooks and controls
 */

export {};
