// The chart library. The build replaces this file with its bundle.

export { default as uPlot } from "uplot";
