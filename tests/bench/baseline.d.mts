export function downpour(width: number, height: number): { cells: Uint8Array; tick: () => void };
