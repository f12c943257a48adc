// What the bundler makes of the files that are not JavaScript.
declare module "*.wasm" {
  const bytes: Uint8Array;
  export default bytes;
}

declare module "*.glsl" {
  const text: string;
  export default text;
}
