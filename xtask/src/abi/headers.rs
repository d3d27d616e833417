//! Each header, included alone, gives what the standard's header of that name gives.

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Result, bail};

use super::{probe, table};
use crate::edition::Abi;
use crate::files;
use crate::make::Makefile;

/// Adds a rule for each header, which compiles only if that header is right.
pub fn check(
    abi: &Abi,
    tables: &Path,
    output: &str,
    makefile: &mut Makefile,
    faults: &mut Vec<String>,
) -> Result<()> {
    let mut sources = BTreeMap::new();
    for row in table::read(tables, "headers")? {
        let (header, name, value) = (&row["header"], &row["name"], row["value"].as_str());
        let source = sources.entry(header.clone()).or_insert_with(|| format!("#include <{header}>\n"));
        *source += &match row["relation"].as_str() {
            "includes" => {
                let path = format!("include/{}/{header}", abi.headers);
                let (text, spellings) = (
                    files::read(&path)?,
                    [format!("<{name}>"), format!("<RTI/{name}>"), format!("\"{name}\"")],
                );
                if !spellings.iter().any(|spelling| text.contains(&format!("#include {spelling}"))) {
                    faults.push(format!("{path} does not include <{name}>"));
                }
                continue;
            }
            // It names the vendor.
            "macro" if name == "RTI_INTERNAL_VERSION" => macro_check(name, ""),
            "namespace_alias" => format!("using namespace {name};\n"),
            "forward" if !abi.has_namespace() => format!("static_assert(sizeof({name}*) > 0, \"\");\n"),
            "macro" => macro_check(name.split('(').next().unwrap_or(name), value),
            "class" | "enum" | "typedef" => format!("static_assert(sizeof({name}) > 0, \"\");\n"),
            "forward" | "function" | "constant" | "class-template" => {
                format!("namespace used {{ using ::{name}; }}\n")
            }
            other => bail!("{header}: unknown relation {other}"),
        };
    }
    for (header, text) in &sources {
        let source = format!("{output}/{header}.cpp");
        files::write(&source, text)?;
        makefile.compile(&format!("{source}.o"), &source, &format!("{} -c", probe::compiler(abi)), "")?;
    }
    eprintln!("{}: {} headers", abi.name, sources.len());
    Ok(())
}

/// Only numbers and strings are compared: the other macros are spelled for each compiler.
fn macro_check(name: &str, value: &str) -> String {
    if value == "(undefined again)" {
        format!("#ifdef {name}\n#error {name} is still defined\n#endif\n")
    } else if value.starts_with('"') {
        format!("static_assert(__builtin_strcmp({name}, {value}) == 0, \"\");\n")
    } else if value.parse::<i64>().is_ok() {
        format!("static_assert({name} == {value}, \"\");\n")
    } else {
        format!("#ifndef {name}\n#error {name} is not defined\n#endif\n")
    }
}
