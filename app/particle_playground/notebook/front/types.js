// What passes between the front end and Python; see ../player.py.

/**
 * @typedef {[string, ...unknown[]]} Command
 * @typedef {{ name: string, label: string, description: string, group: string, colors: string[] }} Material
 * @typedef {{ name: string, low?: number, high?: number, step?: number, value?: number }} Control
 * @typedef {{ lines: string[], styles: string[], xlabel: string, columns: (number | null)[][] }} ChartData
 * @typedef {{ name: string, version: number, data: ChartData | null }} ChartNews
 * @typedef {{ text: string, x: number, y: number }} Label
 * @typedef {{ picture: number, palette: number, charts: number[] | null }} Versions
 */

/**
 * @typedef {object} Start
 * @property {[number, number]} size
 * @property {string | null} material
 * @property {number} radius
 * @property {number} maxRadius
 * @property {boolean} isWoken whether Python says when code has run, so there is no need to ask
 */

/**
 * @typedef {object} Reply
 * @property {string | null} asker none if this is no reply, but word that some code has run
 * @property {number} number of the request
 * @property {number} heard how many of the asker's commands have been carried out
 * @property {number} tick
 * @property {boolean} isPlaying
 * @property {boolean} isResting
 * @property {number} picture
 * @property {{ version: number, materials: Material[] } | null} palette
 * @property {Label[]} labels
 * @property {Control[]} controls
 * @property {ChartNews[] | null} charts
 * @property {string} printed
 * @property {string[]} errors
 */

/**
 * The part of anywidget's model that is used.
 * @typedef {object} Model
 * @property {(name: "_start") => Start} get
 * @property {(content: object) => void} send
 * @property {(event: string, listener: (reply: Reply, buffers: DataView<ArrayBuffer>[]) => void) => void} on
 */

export {};
