export * from "./full.js";
export { default } from "./full.js";
