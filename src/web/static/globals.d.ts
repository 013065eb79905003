/** Defined by the script that wasm-bindgen generates. */
declare function wasm_bindgen(options: { module_or_path: WebAssembly.Module }): Promise<unknown>;

interface Window {
  /** Defined by the script of the package with this name. */
  "xz-decompress": typeof import("xz-decompress");
}
