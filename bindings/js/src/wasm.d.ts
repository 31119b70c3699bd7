/** The engine, compressed. build.js supplies it. */
declare module "built:*" {
  const bytes: Uint8Array;
  export default bytes;
}
