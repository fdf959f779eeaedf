//! Puts the wasm module, the bundled script and the rest of crates/web/site into one HTML file.
//!
//! The wasm-bindgen command must match the library's version exactly. This program is built from
//! `Cargo.lock`, so it always does, and there is nothing to install.

use std::fs;
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use base64::prelude::{BASE64_STANDARD as BASE64, Engine};
use flate2::{Compression, write::GzEncoder};
use sha2::{Digest, Sha256};
use wasm_bindgen_cli_support::Bindgen;

const SITE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../site");

fn main() -> Result<()> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let [module, script, output] = arguments.as_slice() else {
        bail!("usage: page MODULE.wasm SCRIPT.js OUT.html");
    };
    let mut bindings = Bindgen::new()
        .input_path(module)
        .no_modules(true)?
        .remove_name_section(true)
        .remove_producers_section(true)
        .generate_output()?;
    let mut wasm = GzEncoder::new(Vec::new(), Compression::best());
    wasm.write_all(&bindings.wasm_mut().emit_wasm())?;

    let style = text("style.css")? + &text("layout.css")?;
    let (script, glue) = (fs::read_to_string(script)?, bindings.js().to_owned());
    let licences = text("../../../licences/NOTICES.txt")?;
    let parts = [
        ("style hash", hash(&style)),
        ("bindings hash", hash(&glue)),
        ("script hash", hash(&script)),
        ("icon", BASE64.encode(read("icon.svg")?)),
        ("style", style),
        ("bindings", glue),
        ("worker", text("worker.js")?),
        ("script", script),
        ("licences", escaped(&licences)),
        ("module", BASE64.encode(wasm.finish()?)),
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

/// Text as a browser writes it in HTML, so that the page's copy of itself is exact.
fn escaped(text: &str) -> String {
    let entities = [
        ('&', "&amp;"),
        ('<', "&lt;"),
        ('>', "&gt;"),
        ('\u{A0}', "&nbsp;"),
    ];
    let escape = |text: String, (character, entity)| text.replace(character, entity);
    entities.into_iter().fold(text.into(), escape)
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
