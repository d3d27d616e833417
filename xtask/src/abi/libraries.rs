//! File names, SONAMEs and exported symbols.

use std::collections::HashMap;
use std::path::Path;
use std::process::Command;

use anyhow::Result;

use super::table;
use crate::edition::{Edition, PITCH_COMPILERS};
use crate::workspace::output;

/// Builds of a federate, other than the default, whose symbols we export too.
const VARIANTS: &[&str] = &["RTI_USE_64BIT_LONGS"];

struct Symbol {
    mangled: String,
    /// `librti`, `libfedtime` or `libauthorizer`.
    library: String,
    size: Option<u64>,
}

/// Every name that a vendor uses is one that we build.
pub fn check_names(edition: &Edition, reference: &Path, faults: &mut Vec<String>) -> Result<()> {
    let families = (edition.families)();
    for row in table::read(reference, "libraries")? {
        if !row["tables"].split(' ').any(|tables| tables == edition.tables) {
            continue;
        }
        let patterns = ["rti_library", "time_library", "debug_rti_library"].map(|column| &row[column]);
        for pattern in patterns.into_iter().filter(|pattern| !pattern.is_empty()) {
            let mut names: Vec<_> =
                PITCH_COMPILERS.map(|gcc| pattern.replace("<N>", &gcc.to_string())).collect();
            names.dedup();
            names.retain(|name| !families.iter().any(|family| family.names().any(|ours| ours == name)));
            faults.extend(names.iter().map(|name| format!("{name}, of {}, is not built", row["vendor"])));
        }
    }
    Ok(())
}

pub fn check_contents(edition: &Edition, tables: &Path, lib: &Path, faults: &mut Vec<String>) -> Result<()> {
    let required = required_symbols(tables)?;
    let families = (edition.families)();
    for family in &families {
        let replaceable = family.replaceable.iter().map(|(folder, name)| (format!("lib{folder}"), name));
        for (role, name) in [("librti".to_owned(), &family.rti)].into_iter().chain(replaceable) {
            let path = lib.join(name);
            let mut fault = |text: String| faults.push(format!("{name}: {text}"));
            check_loading(&path, name, &mut fault)?;
            check_symbols(&exports(&path)?, &role, &required, &mut fault);
        }
    }
    eprintln!("{}: {} symbols under {} names", edition.namespace, required.len(), families.len());
    Ok(())
}

fn required_symbols(tables: &Path) -> Result<Vec<Symbol>> {
    let mut symbols = Vec::new();
    for row in table::read(tables, "symbols")?.iter().filter(|row| row["need"] == "required") {
        let size =
            Some(&row["bytes"]).filter(|bytes| !bytes.is_empty()).map(|bytes| bytes.parse()).transpose()?;
        symbols.push(Symbol { mangled: row["mangled"].clone(), library: row["library"].clone(), size });
    }
    if tables.join("variants.tsv").exists() {
        for row in table::read(tables, "variants")? {
            if VARIANTS.contains(&row["variant"].as_str()) && row["change"] == "symbol-added" {
                symbols.push(Symbol {
                    mangled: row["item"].clone(),
                    library: "librti".to_owned(),
                    size: None,
                });
            }
        }
    }
    Ok(symbols)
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
