//! Joins the wasm module and crates/web/site into one HTML file: `bindgen MODULE.wasm OUT.html`.
//!
//! The wasm-bindgen command must match the library's version exactly. This program is built from
//! `Cargo.lock`, so it always does, and there is nothing to install.

use std::collections::HashSet;
use std::fs;
use std::num::NonZero;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use base64::prelude::{BASE64_STANDARD as BASE64, Engine};
use sha2::{Digest, Sha256};
use wasm_bindgen_cli_support::Bindgen;
use zopfli::{Format, Options};

const SITE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../site");

fn main() -> Result<()> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let [module, output] = arguments.as_slice() else {
        bail!("usage: bindgen MODULE.wasm OUT.html");
    };
    let mut bindings = Bindgen::new()
        .input_path(module)
        .no_modules(true)?
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate_output()?;
    let wasm = gzipped(&bindings.wasm_mut().emit_wasm())?;

    let style = text("style.css")? + &text("layout.css")?;
    let script = uncommented(&joined("main.js", &mut HashSet::new())?);
    let glue = uncommented(bindings.js());
    let parts = [
        ("style hash", hash(&style)),
        ("bindings hash", hash(&glue)),
        ("script hash", hash(&script)),
        ("icon", BASE64.encode(read("icon.svg")?)),
        ("style", style),
        ("bindings", glue),
        ("worker", uncommented(&text("worker.js")?)),
        ("script", script),
        ("module", BASE64.encode(wasm)),
    ];
    let mut page = text("index.html")?;
    for (name, part) in parts {
        let slot = format!("{{{{{name}}}}}");
        ensure!(page.contains(&slot), "index.html has no {slot}");
        page = page.replace(&slot, &part);
    }
    // A browser drops what follows </html>, and the page's copy of itself should be exact.
    fs::write(output, page.trim_end()).with_context(|| format!("cannot write {output:?}"))
}

/// Zopfli writes ordinary gzip, a few per cent smaller than gzip does.
fn gzipped(bytes: &[u8]) -> Result<Vec<u8>> {
    let options = Options {
        iteration_count: NonZero::new(8).expect("8 is not 0"),
        maximum_block_splits: 60,
        ..Options::default()
    };
    let mut packed = Vec::new();
    zopfli::compress(options, Format::Gzip, bytes, &mut packed)?;
    Ok(packed)
}

fn read(name: &str) -> Result<Vec<u8>> {
    fs::read(Path::new(SITE).join(name)).with_context(|| format!("cannot read {name}"))
}

/// A browser turns CRLF into LF before it checks a hash.
fn text(name: &str) -> Result<String> {
    Ok(String::from_utf8(read(name)?)?.replace("\r\n", "\n"))
}

/// How the content security policy names an inline script or style.
fn hash(text: &str) -> String {
    format!("'sha256-{}'", BASE64.encode(Sha256::digest(text)))
}

/// A script without the lines that hold only a comment.
fn uncommented(script: &str) -> String {
    let is_code = |line: &&str| match line.trim() {
        line if line.starts_with("/*") => line.contains("*/") && !line.ends_with("*/"),
        line => !line.starts_with("//") && !line.starts_with('*'),
    };
    script.split_inclusive('\n').filter(is_code).collect()
}

/// A script, with each `import` line replaced by the script that it names, the first time only.
/// The scripts then share one scope, so their top-level names must differ.
fn joined(name: &str, seen: &mut HashSet<String>) -> Result<String> {
    let (mut imported, mut own) = (String::new(), String::new());
    if seen.insert(name.into()) {
        for line in text(&format!("scripts/{name}"))?.split_inclusive('\n') {
            match line.split('"').nth(1) {
                Some(path) if line.starts_with("import ") => {
                    imported += &joined(path.trim_start_matches("./"), seen)?;
                }
                _ => own += line,
            }
        }
        own += "\n";
    }
    Ok(imported + &own)
}
