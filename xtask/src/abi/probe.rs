//! Writes a program that compiles, and exits with zero, only if the headers declare what the tables say.

use std::collections::{BTreeSet, HashSet};
use std::fmt::Write;
use std::path::Path;

use anyhow::Result;

use super::declaration::Declaration;
use super::table;
use crate::cxx;
use crate::edition::Abi;

/// In the Itanium C++ ABI, a pointer to a virtual function holds its byte offset in the vtable, plus one.
const PRELUDE: &str = r#"
#include <cstddef>
#include <cstdio>
#include <cstring>
#include <type_traits>
#include <utility>
static int checked, faults;
static void expect(bool right, const char* what) {
  ++checked;
  if (!right) faults += std::fprintf(stderr, "wrong: %s\n", what) != 0;
}
template <class Member> bool inSlot(Member member, std::size_t slot) {
  std::size_t word;
  std::memcpy(&word, &member, sizeof word);
  return word == slot * sizeof(void*) + 1;
}
template <class Class> struct Extended : Class { virtual void next(); };
#define EXPECT(...) expect(__VA_ARGS__, #__VA_ARGS__);
#define ASSERT(...) static_assert(__VA_ARGS__, #__VA_ARGS__);
"#;

pub fn compiler(abi: &Abi) -> String {
    format!("{} -std=c++14 -w -fno-access-control {}", cxx::compiler(), abi.flags())
}

pub fn source(abi: &Abi, tables: &Path) -> Result<String> {
    let mut probe = Probe { tables, declarations: String::new(), statements: String::new() };
    let includes = probe.constants()?;
    probe.layouts()?;
    probe.slots()?;
    probe.functions()?;
    probe.enums_and_typedefs()?;
    let (name, using) = (abi.name, using_directive(abi, tables)?);
    let Probe { declarations, statements, .. } = probe;
    Ok(format!(
        "{includes}{PRELUDE}{using}{declarations}int main() {{\n{statements}\
         std::fprintf(stderr, \"{name}: %d slots and constants\\n\", checked);\nreturn faults != 0;\n}}\n"
    ))
}

/// The tables leave out the namespace, or the class that stands for one.
fn using_directive(abi: &Abi, tables: &Path) -> Result<String> {
    if abi.has_namespace() {
        return Ok(format!("using namespace {};\n", abi.namespace));
    }
    let (rows, mut aliases) = (table::read(tables, "headers")?, String::new());
    for row in rows.iter().filter(|row| ["class", "enum", "typedef"].contains(&row["relation"].as_str())) {
        if let Some(("RTI", name)) = row["name"].rsplit_once("::") {
            writeln!(aliases, "using {name} = RTI::{name};")?;
        }
    }
    Ok(aliases)
}

struct Probe<'a> {
    tables: &'a Path,
    /// Checked by the compiler.
    declarations: String,
    /// Checked by running.
    statements: String,
}

impl Probe<'_> {
    /// Returns the lines that include every header.
    fn constants(&mut self) -> Result<String> {
        let mut includes = BTreeSet::new();
        for row in table::read(self.tables, "headers")? {
            includes.insert(format!("#include <{}>\n", row["header"]));
            if row["relation"] == "constant"
                && let Some(value) = row["value"].strip_prefix("const std::wstring ")
            {
                writeln!(self.statements, "EXPECT({} == {value})", row["name"])?;
            }
        }
        Ok(includes.into_iter().collect())
    }

    fn layouts(&mut self) -> Result<()> {
        let out = &mut self.declarations;
        for row in table::read(self.tables, "layouts")? {
            let (class, member) = (&row["class"], &row["member"]);
            if !member.is_empty() {
                writeln!(out, "ASSERT(offsetof({class}, {member}) == {})", row["offset"])?;
                writeln!(out, "ASSERT(std::is_same<decltype({class}::{member}), {}>::value)", row["type"])?;
                continue;
            }
            writeln!(
                out,
                "ASSERT(sizeof({class}) == {} && alignof({class}) == {})",
                row["sizeof"], row["align"]
            )?;
            for base in row["bases"].split(',').filter_map(|base| base.trim().strip_prefix("public ")) {
                writeln!(out, "ASSERT(std::is_convertible<{class}*, {base}*>::value)")?;
            }
            match row["slots"].as_str() {
                "" | "0" => writeln!(out, "ASSERT(!std::is_polymorphic<{class}>::value)")?,
                slots => writeln!(self.statements, "EXPECT(inSlot(&Extended<{class}>::next, {slots}))")?,
            }
        }
        Ok(())
    }

    /// A destructor has no address. Its two slots are the ones that the count and the other slots leave.
    fn slots(&mut self) -> Result<()> {
        let rows = table::read(self.tables, "vtables")?;
        let abstract_classes: HashSet<_> =
            rows.iter().filter(|row| row["body"] == "pure").map(|row| &row["class"]).collect();
        for (index, row) in rows.iter().enumerate() {
            let class = &row["class"];
            if row["slot"] == "0" {
                let expected = abstract_classes.contains(class);
                writeln!(self.declarations, "ASSERT(std::is_abstract<{class}>::value == {expected})")?;
            }
            if let Some(declaration) = Declaration::parse(&row["declaration"]) {
                writeln!(
                    self.statements,
                    "EXPECT(inSlot({}, {}))",
                    declaration.address_in(class),
                    row["slot"]
                )?;
                self.default_arguments(class, &declaration, &format!("slot{index}"))?;
            }
        }
        Ok(())
    }

    /// A symbol's name leaves out the result type and the default arguments.
    fn functions(&mut self) -> Result<()> {
        for (index, row) in table::read(self.tables, "symbols")?.iter().enumerate() {
            let Some(declaration) = Declaration::parse(&row["declaration"]) else { continue };
            let scope =
                row["demangled"].split_once(&format!("::{}", declaration.name)).map(|(scope, _)| scope);
            if let Some(class) = scope.filter(|scope| scope.contains("::")) {
                writeln!(self.declarations, "ASSERT(sizeof({}) > 0)", declaration.address_in(class))?;
                self.default_arguments(class, &declaration, &format!("symbol{index}"))?;
            }
        }
        Ok(())
    }

    fn default_arguments(&mut self, class: &str, declaration: &Declaration, helper: &str) -> Result<()> {
        let Declaration { name, parameters, required, .. } = declaration;
        if *required < parameters.len() {
            let call = format!("std::declval<{class}&>().{name}(std::declval<A>()...)");
            let argument = format!("static_cast<void (*)({})>(nullptr)", parameters[..*required].join(", "));
            writeln!(self.declarations, "template <class... A> decltype({call}) {helper}(void (*)(A...));")?;
            writeln!(self.declarations, "using {helper}_result = decltype({helper}({argument}));")?;
        }
        Ok(())
    }

    fn enums_and_typedefs(&mut self) -> Result<()> {
        let out = &mut self.declarations;
        for row in table::read(self.tables, "enums")? {
            let name = &row["enum"];
            writeln!(out, "ASSERT({name}::{} == {})", row["enumerator"], row["value"])?;
            writeln!(
                out,
                "ASSERT(std::is_same<std::underlying_type_t<{name}>, {}>::value)",
                row["underlying"]
            )?;
        }
        for row in table::read(self.tables, "typedefs")? {
            writeln!(out, "ASSERT(std::is_same<{}, {}>::value)", row["name"], row["canonical"])?;
        }
        Ok(())
    }
}
