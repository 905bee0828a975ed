// Pictures for the materials that a colour and a phase would not tell apart, on a 24 by 24 grid.

/**
 * @typedef {object} Emblem paths, drawn in this order
 * @property {string} [body] filled with the material's colour
 * @property {string} [bright] filled with the first of its colours
 * @property {string} [lines] stroked in its colour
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
    battery: {
      body: "M7.5 4h9A1.5 1.5 0 0 1 18 5.5v16a1.5 1.5 0 0 1-1.5 1.5h-9A1.5 1.5 0 0 1 6 21.5v-16A1.5 1.5 0 0 1 7.5 4z",
      shine: "M9.5 1h5v3h-5z",
      marks: "M12 7.5v5M9.5 10h5M9.5 18h5",
    },
    wire: {
      lines: "M3.5 19H7c7 0 3-14 10-14h3.5",
      shine:
        "M.5 19a2.5 2.5 0 1 0 5 0a2.5 2.5 0 1 0-5 0M18.5 5a2.5 2.5 0 1 0 5 0a2.5 2.5 0 1 0-5 0",
    },
    lamp: {
      body: "M8.5 18h7v3l-2 2h-3l-2-2z",
      shine: "M8.5 17c0-3-4-4-4-8.5a7.5 7.5 0 0 1 15 0c0 4.5-4 5.5-4 8.5z",
      marks: "M12 16v-5M9.5 8.5 12 11l2.5-2.5",
    },
    igniter: {
      body: "M1 19.5 8.5 12l3.5 3.5L4.5 23z",
      shine: "M15.5 1l1.5 5 5-2-3 4.5 4.5 3-5.5.5.5 5.5-4-4-4-4-4-4 5.5.5z",
    },
    dynamite: {
      body: "M3 8h5.5v15H3zM9.3 7h5.5v16H9.3zM15.6 8H21v15h-5.4z",
      lines: "M12 7c0-3 2-4.5 5-4",
      shine: "M3 14h18v3H3zM19.5 0l1 2 2 1-2 1-1 2-1-2-2-1 2-1z",
    },
    wax: {
      body: "M7 11h10v11a1 1 0 0 1-1 1H8a1 1 0 0 1-1-1z",
      shine: "M12 .5c1.5 2.5 3 4 3 6a3 3 0 0 1-6 0c0-2 1.5-3.5 3-6z",
    },
    cloud: { bright: "M6 20a5 5 0 0 1-.7-10A7 7 0 0 1 18.5 9.5 5.3 5.3 0 0 1 18 20z" },
    lightning: { body: "M15 .5 3.5 14H11l-2 9.5L20.5 10H13z" },
    cloner: {
      body: "M10 8h10a2 2 0 0 1 2 2v10a2 2 0 0 1-2 2H10a2 2 0 0 1-2-2V10a2 2 0 0 1 2-2z",
      lines: "M4.5 16Q3 16 3 14V5q0-2 2-2h9q2 0 2 1.5",
      marks: "M15 11.5v7M11.5 15h7",
    },
    firefly: {
      body: "M12 7C9 3 2 4 1.5 9c3 3 8 2 10.5-2c2.5 4 7.5 5 10.5 2C22 4 15 3 12 7zM9.5 5a2.5 2.5 0 1 1 5 0v6h-5z",
      shine: "M7 16.5a5 5.5 0 1 0 10 0a5 5.5 0 1 0-10 0",
    },
    plant: {
      body: "M12 15C11 7 15 2 22.5 2c.5 8-3.5 12.5-10.5 13zM11 18C4.5 18 1.5 14.5 1.5 8.5 8 8.5 11 12 11 18z",
      lines: "M11.5 22.5c-.5-5 0-8 2.5-11",
    },
  }),
);
