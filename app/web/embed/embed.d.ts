// The types of embed.js.

export {};
