// Pictures for the materials that a colour and a phase would not tell apart, on a 24 by 24 grid.

/**
 * @typedef {object} Emblem paths, drawn in this order
 * @property {string} [body] filled with the material's colour
 * @property {string} [lines] stroked in it
 * @property {string} [shine] filled with a pale tint of it
 * @property {string} [marks] stroked dark, over the body
 */

/** @type {Map<string, Emblem>} */
export const EMBLEMS = new Map(
  Object.entries({
    fire: {
      body: "M12.5.5c.5 5 8 7.5 8 14.5a8.5 8.5 0 0 1-17 0c0-3 1.3-5 3-6.5.3 2 1 3 2 3.5C8 7 9.5 3 12.5.5z",
      shine: "M12 12c1 2.5 4 3.5 4 6.5a4 4 0 0 1-8 0c0-3 3-4 4-6.5z",
    },
    plant: {
      body: "M12 15C11 7 15 2 22.5 2c.5 8-3.5 12.5-10.5 13zM11 18C4.5 18 1.5 14.5 1.5 8.5 8 8.5 11 12 11 18z",
      lines: "M11.5 22.5c-.5-5 0-8 2.5-11",
    },
  }),
);
