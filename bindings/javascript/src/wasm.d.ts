/** The WebAssembly module in Base64. native/build.sh writes it. */
declare const encoded: string;
export default encoded;
