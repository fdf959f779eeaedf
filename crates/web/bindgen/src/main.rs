//! Writes a wasm module and its JavaScript glue into a folder: `bindgen MODULE.wasm DIR`.
//!
//! The wasm-bindgen command must match the library's version exactly. Built from `Cargo.lock`,
//! this one always does, and there is nothing to install.

mod split;

use std::path::Path;

use anyhow::{Result, bail};
use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<()> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let [module, folder] = arguments.as_slice() else {
        bail!("usage: bindgen MODULE.wasm DIR");
    };
    let mut bindgen = Bindgen::new();
    (bindgen.input_path(module).web(true)?).omit_default_module_path(false);
    let (name, folder) = (bindgen.stem()?.to_owned(), Path::new(folder));
    let mut output = bindgen.generate_output()?;
    // The split goes by the functions' names, which are then only weight.
    let named = output.wasm_mut().emit_wasm();
    output.emit(folder)?;
    let mut config = walrus::ModuleConfig::new();
    config.generate_name_section(false);
    config.generate_producers_section(false);

    let mut first = config.parse(&named)?;
    if name == "page" {
        let mut rest = config.parse(&named)?;
        split::split(&mut first, &mut rest)?;
        rest.emit_wasm_file(folder.join("page_rest.wasm"))?;
    }
    first.emit_wasm_file(folder.join(format!("{name}_bg.wasm")))
}
