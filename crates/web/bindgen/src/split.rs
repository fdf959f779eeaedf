//! Splits the page's wasm into what the game on the port needs, and the rest.
//!
//! In the first module, each function that can wait becomes a stub, which calls through a table.
//! The rest fills that table as it loads. It shares the first's memory, tables and globals, and has
//! its own copy of any other function that it calls. A stub that finds the table empty has the rest
//! loaded there and then, so a mistake in [`CAN_WAIT`] costs a pause, and never a wrong result.

use anyhow::{Context, Result, ensure};
use walrus::ir::Value;
use walrus::{
    ConstExpr, ElementItems, ElementKind, ExportItem, Function, FunctionBuilder, FunctionId,
    FunctionKind, GlobalKind, ImportKind, Module, RefType, TableId,
};

/// How the names of the functions begin.
const CAN_WAIT: [&str; 19] = [
    "draughts_app::checkers::",
    "draughts_app::diff::",
    "draughts_app::machine::",
    "draughts_app::play::inside::",
    "draughts_checkers::",
    "draughts_harness::diff::",
    "draughts_harness::driver::",
    "draughts_harness::engine::emulator::",
    "draughts_harness::engine::listing::",
    "rustc_demangle::",
    "tiny_skia::pipeline::highp::",
    "zx81::board::",
    "zx81::machine::",
    "zx81::shortcuts::",
    "zx81::tape::format::",
    "zx81::tape::wav::",
    "zx81::television::",
    "zx81::ula::",
    "zx81::z80::",
];

/// In instructions. A smaller function is not worth a stub, and may have been merged with another.
const SMALLEST: u64 = 40;

/// The function that has the rest loaded at once.
const LOADER: &str = "wait_for_the_rest";
/// What the rest imports everything from.
const FIRST: &str = "page";
const STUBS: &str = "stubs";

/// Takes two copies of one module, and leaves the first part in one and the rest in the other.
pub(crate) fn split(first: &mut Module, rest: &mut Module) -> Result<()> {
    let (stubbed, moved) = (waiting(first), waiting(rest));
    ensure!(!moved.is_empty(), "the module's functions have no names");
    export_shared(first);
    import_shared(rest);

    let (count, loader) = (moved.len() as u64, first.exports.get_func(LOADER));
    let loader = loader.with_context(|| format!("the page does not export {LOADER}"))?;
    let table = (first.tables).add_local(false, count, None, RefType::FUNCREF);
    first.exports.add(STUBS, table);
    for (slot, function) in (0..).zip(stubbed) {
        make_stub(first, function, (table, slot), loader);
    }

    let (table, _) = rest.add_import_table(FIRST, STUBS, false, count, None, RefType::FUNCREF);
    let offset = ConstExpr::Value(Value::I32(0));
    let kind = ElementKind::Active { table, offset };
    rest.elements.add(kind, ElementItems::Functions(moved));

    walrus::passes::gc::run(first);
    walrus::passes::gc::run(rest);
    Ok(())
}

fn waiting(module: &Module) -> Vec<FunctionId> {
    let can_wait = |function: &&Function| {
        let name = function.name.as_deref().unwrap_or_default();
        let is_listed = |start| name.trim_start_matches('<').starts_with(start);
        CAN_WAIT.into_iter().any(is_listed)
            && matches!(&function.kind, FunctionKind::Local(it) if it.size() >= SMALLEST)
    };
    let functions = module.funcs.iter().filter(can_wait);
    functions.map(Function::id).collect()
}

fn make_stub(
    module: &mut Module,
    id: FunctionId,
    (table, slot): (TableId, i32),
    loader: FunctionId,
) {
    let signature = module.funcs.get(id).ty();
    let (params, results) = module.types.params_results(signature);
    let (params, results) = (params.to_vec(), results.to_vec());
    let arguments: Vec<_> = params.iter().map(|&it| module.locals.add(it)).collect();
    let mut stub = FunctionBuilder::new(&mut module.types, &params, &results);
    let mut body = stub.func_body();
    body.i32_const(slot).table_get(table).ref_is_null();
    body.if_else(None, |empty| _ = empty.call(loader), |_| {});
    for &argument in &arguments {
        body.local_get(argument);
    }
    body.i32_const(slot).call_indirect(signature, table);
    module.funcs.get_mut(id).kind = FunctionKind::Local(stub.local_func(arguments));
}

/// All that the two modules have in common, under names that are the same in either copy.
fn shared(module: &Module) -> Vec<(String, ExportItem)> {
    let imported = module
        .imports
        .iter()
        .filter_map(|import| match import.kind {
            ImportKind::Function(function) => Some(ExportItem::from(function)),
            _ => None,
        });
    let items = imported
        .chain(module.memories.iter().map(|it| it.id().into()))
        .chain(module.tables.iter().map(|it| it.id().into()))
        .chain(module.globals.iter().map(|it| it.id().into()));
    (0..).map(|it| format!("shared{it}")).zip(items).collect()
}

fn export_shared(first: &mut Module) {
    for (name, item) in shared(first) {
        first.exports.add(&name, item);
    }
}

/// Also drops what would set the shared state up a second time.
fn import_shared(rest: &mut Module) {
    let shared = shared(rest);
    rest.imports = Default::default();
    (rest.exports, rest.elements, rest.data) = Default::default();
    rest.start = None;
    for (name, item) in shared {
        match item {
            ExportItem::Function(id) => {
                let import = rest.imports.add(FIRST, &name, id);
                if let FunctionKind::Import(function) = &mut rest.funcs.get_mut(id).kind {
                    function.import = import;
                }
            }
            ExportItem::Memory(id) => {
                let memory = rest.memories.get_mut(id);
                memory.import = Some(rest.imports.add(FIRST, &name, id));
                memory.data_segments.clear();
            }
            ExportItem::Table(id) => {
                let table = rest.tables.get_mut(id);
                table.import = Some(rest.imports.add(FIRST, &name, id));
                table.elem_segments.clear();
            }
            ExportItem::Global(id) => {
                let import = rest.imports.add(FIRST, &name, id);
                rest.globals.get_mut(id).kind = GlobalKind::Import(import);
            }
            ExportItem::Tag(_) => {}
        }
    }
}
