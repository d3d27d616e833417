//! File names, SONAMEs and exported symbols.

use std::collections::HashMap;
use std::path::Path;
use std::process::Command;

use anyhow::Result;

use super::table;
use crate::edition::{Abi, PITCH_COMPILERS, Strings};
use crate::workspace::output;

struct Symbol {
    mangled: String,
    /// `librti`, `libfedtime` or `libauthorizer`.
    library: String,
    size: Option<u64>,
}

/// Every name that a vendor uses is one that we build.
pub fn check_names(abi: &Abi, reference: &Path, faults: &mut Vec<String>) -> Result<()> {
    let families = (abi.families)();
    for row in table::read(reference, "libraries")? {
        if !row["tables"].split(' ').any(|tables| tables == abi.tables) {
            continue;
        }
        let patterns = ["rti_library", "time_library", "debug_rti_library"].map(|column| &row[column]);
        for pattern in patterns.into_iter().filter(|pattern| !pattern.is_empty()) {
            let mut names: Vec<_> =
                PITCH_COMPILERS.map(|gcc| pattern.replace("<N>", &gcc.to_string())).collect();
            names.dedup();
            names.retain(|name| !families.iter().any(|family| family.contains(name)));
            faults.extend(names.iter().map(|name| format!("{name}, of {}, is not built", row["vendor"])));
        }
    }
    Ok(())
}

pub fn check_contents(abi: &Abi, tables: &Path, lib: &str, faults: &mut Vec<String>) -> Result<()> {
    let (required, added) = (required_symbols(abi, tables)?, added_symbols(abi, tables)?);
    let families = (abi.families)();
    for family in &families {
        let mut missing = added.clone();
        for (part, name) in abi.parts.iter().zip(family) {
            let path = Path::new(&abi.directory(lib)).join(name);
            let mut fault = |text: String| faults.push(format!("{}: {text}", path.display()));
            let exports = exports(&path)?;
            check_loading(&path, name, &mut fault)?;
            check_symbols(&exports, part.role, &required, &mut fault);
            missing.retain(|symbol| !exports.contains_key(symbol));
        }
        faults.extend(missing.iter().map(|symbol| format!("{}: a variant's {symbol} is missing", family[0])));
    }
    eprintln!("{}: {} symbols under {} names", abi.label(), required.len() + added.len(), families.len());
    Ok(())
}

fn required_symbols(abi: &Abi, tables: &Path) -> Result<Vec<Symbol>> {
    let mut symbols = Vec::new();
    for row in table::read(tables, "symbols")?.iter().filter(|row| row["need"] == "required") {
        let size =
            Some(&row["bytes"]).filter(|bytes| !bytes.is_empty()).map(|bytes| bytes.parse()).transpose()?;
        let renamed =
            Some(&row["mangled_old_abi"]).filter(|name| abi.strings == Strings::Old && !name.is_empty());
        let mangled = renamed.unwrap_or(&row["mangled"]).clone();
        symbols.push(Symbol { mangled, library: row["library"].clone(), size });
    }
    Ok(symbols)
}

/// The symbols that federates of the ABI's variants need as well, from whichever library.
fn added_symbols(abi: &Abi, tables: &Path) -> Result<Vec<String>> {
    let mut rows = if abi.variants.is_empty() { Vec::new() } else { table::read(tables, "variants")? };
    rows.retain(|row| abi.variants.contains(&row["variant"].as_str()) && row["change"] == "symbol-added");
    Ok(rows.iter().map(|row| row["item"].clone()).collect())
}

fn check_loading(path: &Path, name: &str, fault: &mut impl FnMut(String)) -> Result<()> {
    let dynamic = output(tool("readelf").arg("--dynamic").arg(path))?;
    if !dynamic.contains(&format!("Library soname: [{name}]")) {
        fault("its SONAME is not its file name".to_owned());
    }
    if !dynamic.contains("Library runpath: [$ORIGIN]") {
        fault("it does not look for its neighbours in its own directory".to_owned());
    }
    let loading = output(tool("ldd").arg("--function-relocs").arg(path))?;
    let unresolved =
        loading.lines().filter(|line| line.contains("undefined symbol") || line.contains("not found"));
    unresolved.for_each(|line| fault(line.trim().to_owned()));
    Ok(())
}

fn check_symbols(
    exports: &HashMap<String, u64>,
    role: &str,
    required: &[Symbol],
    fault: &mut impl FnMut(String),
) {
    for Symbol { mangled, library, size } in required {
        match (exports.get(mangled), library == role) {
            (None, true) => fault(format!("{mangled} is missing")),
            (Some(_), false) => fault(format!("{mangled} would shadow the one in {library}")),
            (Some(found), true) if size.is_some_and(|size| size != *found) => {
                fault(format!("{mangled} has {found} bytes, not {}", size.unwrap_or_default()));
            }
            _ => {}
        }
    }
}

/// Each exported symbol's size. A versioned symbol's name ends in its version, and so matches no table.
fn exports(path: &Path) -> Result<HashMap<String, u64>> {
    let listing =
        output(tool("nm").args(["--dynamic", "--defined-only", "--portability", "--radix=d"]).arg(path))?;
    let mut exports = HashMap::new();
    for line in listing.lines() {
        let fields: Vec<_> = line.split_whitespace().collect();
        exports.insert(fields[0].to_owned(), fields.get(3).map_or(Ok(0), |size| size.parse())?);
    }
    Ok(exports)
}

fn tool(name: &str) -> Command {
    let mut command = Command::new(name);
    command.env("LC_ALL", "C").env_remove("LD_LIBRARY_PATH");
    command
}
