// Icons, as stroked paths on a 24 by 24 grid.

const CIRCLE = "M4 12a8 8 0 1 0 16 0a8 8 0 1 0-16 0";
const BRUSH = "M20 4 11 13.5M9.5 13c-3 0-3.5 2.5-3.8 4S4 19.5 4 19.5c4 1 8-.5 8-4z";
const WIND = "M3 9h11a3 3 0 1 0-3-3M3 13h15a3 3 0 1 1-3 3M3 17h7";
const PIPE = "M3 5h9a7 7 0 0 1 7 7v9M3 11h9a1 1 0 0 1 1 1v9M3 3.5v9M11.5 21h9";
const FLAME = "M12 3c1 4 6 6 6 11.5a6 6 0 0 1-12 0c0-2 1-3.5 2-4.5.3 1.5 1 2 1.5 2C9 8 10 5 12 3z";
const BURST =
  "M12 13v8M12 3v3M4.5 10h3M16.5 10h3M6.7 4.7l2 2M17.3 4.7l-2 2M6.7 15.3l2-2M17.3 15.3l-2-2";
const SPARKS =
  "M10 6l1.8 5.2L17 13l-5.2 1.8L10 20l-1.8-5.2L3 13l5.2-1.8zM18 3v5M15.5 5.5h5M19 18v.1";
const MARQUEE = "M4 8V4h4M16 4h4v4M20 16v4h-4M8 20H4v-4M11.5 4h1M11.5 20h1M4 11.5v1M20 11.5v1";
const SPEAKER = "M4 9.5v5h3.5L12 19V5L7.5 9.5z";

/** @type {Record<string, string>} */
export const ICONS = {
  paint: BRUSH,
  brush: BRUSH,
  line: "M5 19 19 5",
  rectangle: "M4 6h16v12H4z",
  ellipse: "M3 12a9 6.5 0 1 0 18 0a9 6.5 0 1 0-18 0",
  fill: "M8 3l9 9-6.5 6.5L4 12l6.5-6.5M4 12h13M19.5 16c2 3 1 4.5 0 4.5s-2-1.5 0-4.5",
  eyedropper: "M13 6l5 5M15 8l3-3.5 1.5 1.5L16 9M14.5 7.5 5.5 16.5 4.5 19.5l3-1 9-9",
  eraser: "M9 19l-4.5-4.5L14 5l6 6-8 8zM8.5 10.5l6 6M9 19h11",
  push: "M3 14c3.5 0 3.5-9.5 10.5-9.5 3 0 5 1.7 5.5 4-3.5-1.7-6 .2-6 2.7 0 3 4 3.3 8 2.8M3 19c3 2 3-1.5 6-.5s3 1.5 6 .5 3-1.5 6 0",
  fireworks: BURST,
  launch: BURST,
  particles: SPARKS,
  emit: SPARKS,
  pin: "M12 21c-4-5-6.5-8-6.5-11.5a6.5 6.5 0 0 1 13 0C18.5 13 16 16 12 21zM12 9.5v.1",
  heat: "M10 14V5a2 2 0 0 1 4 0v9a4 4 0 1 1-4 0zM12 10v7.5M17.5 6H20M17.5 10H20",
  warm: FLAME,
  chill: "M12 3v18M4.2 7.5l15.6 9M4.2 16.5l15.6-9M9.5 4.5 12 7l2.5-2.5M9.5 19.5 12 17l2.5 2.5",
  heater: "M4 17h16v3H4zM7.5 13c-2-3 2-5 0-8M12.5 13c-2-3 2-5 0-8M17.5 13c-2-3 2-5 0-8",
  cooler: "M4 17h16v3H4zM12 4v10M7.7 6.5l8.6 5M7.7 11.5l8.6-5",
  wind: WIND,
  blow: WIND,
  calm: "M3 9h11a3 3 0 1 0-3-3M3 13h8M3 17h7M15 14l6 6M21 14l-6 6",
  fan: "M12 12c-3-3-3-8.5 .5-8.5 3.5 0 2.5 5-.5 8.5zM12 12c4.1-1.1 8.9 1.7 7.1 4.7-1.7 3-5.6-.3-7.1-4.7zM12 12c-1.1 4.1-5.9 6.8-7.6 3.8-1.8-3 3.1-4.7 7.6-3.8z",
  blast: "M11 8.5 15.5 2.5 15 9.5 21.5 8.5 16.5 13 21 19 13.5 16 11 22 9 15.5 2.5 17 7 12 3.5 5.5z",
  plumbing: PIPE,
  pipe: PIPE,
  source: "M12 3c3 4.5 6.5 7.5 6.5 11.5a6.5 6.5 0 0 1-13 0C5.5 10.5 9 7.5 12 3zM12 11.5v6M9 14.5h6",
  sink: "M4 5h16l-6 8v7l-4-2v-5z",
  meter: "M5 18a8.5 8.5 0 1 1 14 0zM12 14l3.5-5",
  pump: `${CIRCLE}M10 8.5l5.5 3.5-5.5 3.5z`,
  valve: "M4 10v9l16-9v9zM12 14.5V5M8 5h8",
  arrange: MARQUEE,
  select: MARQUEE,
  stamp: "M9 9h11v11H9zM5 15H4V4h11v1",
  look: "M4 10.5a6.5 6.5 0 1 0 13 0a6.5 6.5 0 1 0-13 0M15.5 15.5 20 20M8 10.5h5M10.5 8v5",
  code: "M8 7l-5 5 5 5M16 7l5 5-5 5M13.5 5l-3 14",
  reset: "M5.5 9A7.5 7.5 0 1 1 5 14M5 4v5h5",
  undo: "M8 5 4 9l4 4M4 9h10.5a5 5 0 0 1 0 10H10",
  redo: "M16 5l4 4-4 4M20 9H9.5a5 5 0 0 0 0 10H14",
  pause: "M8.5 5.5v13M15.5 5.5v13",
  play: "M7.5 5v14L19 12z",
  step: "M6 6v12l9-6zM18.5 6v12",
  clear: "M4 7h16M9.5 7V4h5v3M6 7l1 13h10l1-13M10 11v5M14 11v5",
  sound: `${SPEAKER}M15.5 9a4 4 0 0 1 0 6M18 6.5a8 8 0 0 1 0 11`,
  silent: `${SPEAKER}M16 9.5l5 5M21 9.5l-5 5`,
  world:
    "M4 7h9M17 7h3M13 7a2 2 0 1 0 4 0a2 2 0 1 0-4 0M4 17h3M11 17h9M7 17a2 2 0 1 0 4 0a2 2 0 1 0-4 0",
  scenes: "M4 5h16v14H4zM4 16l5-5 4 4 2.5-2.5L20 17M15.5 8.8v.1",
  rename: "M4 20l1-4L16.5 4.5l3 3L8 19zM14 7l3 3",
  close: "M6 6l12 12M18 6 6 18",
  more: "M6.5 9.5 12 15l5.5-5.5",
  add: "M12 6v12M6 12h12",
  less: "M6 12h12",
};
