/** The engine, compressed. build.js supplies it. */
declare module "sapper.wasm.zst" {
  const bytes: Uint8Array;
  export default bytes;
}
