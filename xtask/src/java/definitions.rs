//! Reads `java-binding/definitions/` into the tables over which templates repeat.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::{Context, Result};

use super::template::{Row, Scope, Tables, capitalized, parse_tables};
use crate::files;

const DIRECTORY: &str = "java-binding/definitions";

/// An edition's own row, and every table as that edition sees it.
pub struct Definitions {
    edition: Row,
    tables: Tables,
}

impl Definitions {
    pub fn read_all() -> Result<Vec<Self>> {
        let tables = parse_tables(&files::read(format!("{DIRECTORY}/tables.txt"))?);
        let editions = tables.get("editions").context("no table of editions")?;
        let mut by_year = BTreeMap::<_, Row>::new();
        editions.iter().for_each(|row| by_year.entry(&row["Year"]).or_default().extend(row.clone()));
        by_year.into_values().map(|edition| Self::read(edition, tables.clone())).collect()
    }

    fn read(mut edition: Row, tables: Tables) -> Result<Self> {
        edition.insert("version".into(), env!("CARGO_PKG_VERSION").into());
        let mut definitions = Self { edition, tables };
        let scope = definitions.scope();
        let services = Methods::read(&scope, "services")?;
        let callbacks = Methods::read(&scope, "callbacks")?;

        let mut exceptions: BTreeMap<_, _> =
            scope.table("exceptions")?.into_iter().map(|row| (row["Name"].clone(), row.clone())).collect();
        for name in services.all_exceptions().chain(callbacks.all_exceptions()) {
            exceptions.entry(name.clone()).or_insert(row([("Name", name)]));
        }
        let service_rows = services.rows(Methods::service)?;
        let calls: BTreeSet<_> = service_rows.iter().map(|row| row["Call"].clone()).collect();
        let calls = calls.into_iter().filter(|call| !call.is_empty()).map(|call| row([("Call", call)]));
        definitions.tables.extend([
            ("exceptions".into(), exceptions.into_values().collect()),
            ("calls".into(), calls.collect()),
            ("services".into(), service_rows),
            ("callbacks".into(), callbacks.rows(Methods::callback)?),
        ]);
        Ok(definitions)
    }

    pub fn year(&self) -> &str {
        &self.edition["Year"]
    }

    pub fn scope(&self) -> Scope<'_> {
        Scope { tables: &self.tables, rows: vec![&self.edition] }
    }
}

/// The content of `services.txt` or `callbacks.txt`.
#[derive(Default)]
struct Methods {
    methods: Vec<Method>,
    /// Named lists of exceptions.
    groups: BTreeMap<String, String>,
    /// By the parameter's name.
    types: BTreeMap<String, String>,
    checks: BTreeMap<String, String>,
}

struct Method {
    name: String,
    parameters: Vec<String>,
    returned: String,
    /// The indented lines, by their first word.
    clauses: BTreeMap<String, String>,
}

impl Methods {
    fn read(scope: &Scope, stem: &str) -> Result<Self> {
        let file = scope.substitute(&format!("{stem}$Lineage$.txt"))?;
        let mut read = Self::default();
        for row in scope.table(&scope.substitute("parameters$Lineage$")?)? {
            let declared = scope.substitute(&row["Type"])?;
            read.types.extend(row["Names"].split(' ').map(|name| (name.to_owned(), declared.clone())));
        }
        for row in scope.table("checks")? {
            read.checks.extend(row["Names"].split(' ').map(|name| (name.to_owned(), row["Check"].clone())));
        }
        let text = scope.expand(&files::read(format!("{DIRECTORY}/{file}"))?)?.replace(",\n   ", ",");
        for line in text.lines().filter(|line| !line.is_empty() && !line.starts_with("//")) {
            let malformed = || format!("{file} has the line `{line}`");
            if let Some(clause) = line.strip_prefix("  ") {
                let (keyword, rest) = clause.split_once(' ').unwrap_or((clause, ""));
                let clauses = &mut read.methods.last_mut().with_context(malformed)?.clauses;
                *clauses.entry(keyword.to_owned()).or_default() += &format!(" {rest}");
            } else if let Some((group, members)) = line.split_once(" =") {
                read.groups.insert(group.to_owned(), members.to_owned());
            } else {
                let (head, returned) = line.split_once(" -> ").unwrap_or((line, "void"));
                let (name, parameters) = invocation(head).with_context(malformed)?;
                read.methods.push(Method {
                    name,
                    parameters,
                    returned: returned.into(),
                    clauses: BTreeMap::new(),
                });
            }
        }
        let year = scope.substitute("$Year$")?;
        read.methods.retain(|method| method.clause("since").is_none_or(|since| *since <= *year));
        Ok(read)
    }

    fn rows(&self, make: fn(&Self, &Method) -> Result<Row>) -> Result<Vec<Row>> {
        self.methods.iter().map(|method| make(self, method).with_context(|| method.name.clone())).collect()
    }

    fn service(&self, method: &Method) -> Result<Row> {
        let declared = self.exceptions(method);
        let returns = method.returned != "void";
        let (call, arguments) = match method.clause("sends") {
            Some(sends) => invocation(sends).context("`sends` is malformed")?,
            None => (capitalized(&method.name), method.parameters.clone()),
        };
        let put = |argument: &String| match self.checks.get(argument) {
            Some(check) => format!("put(request, {check}({argument}, \"{argument}\"))"),
            None => format!("put(request, {argument})"),
        };
        let puts: Vec<_> = arguments.iter().map(put).collect();
        let runs = method.clause("runs");
        let default_reader = if returns { reader(&method.returned) } else { String::new() };
        Ok(row([
            ("Signature", format!("{}\n      throws {}", self.signature(method)?, declared.join(", "))),
            ("Declared", declared.join(" | ")),
            ("Call", if runs.is_some() { String::new() } else { call }),
            ("Puts", puts.join(";\n        ")),
            ("Reader", method.clause("reads").map_or(default_reader, str::to_owned)),
            ("Statement", format!("{}{}", if returns { "return " } else { "" }, runs.unwrap_or_default())),
        ]))
    }

    fn callback(&self, method: &Method) -> Result<Row> {
        let read = |name: &String| Ok(format!("results.{}(in)", reader(self.type_of(name)?)));
        let declared = [self.exceptions(method), vec!["FederateInternalError".into()]].concat();
        let callback = method.clause("from").map_or_else(|| capitalized(&method.name), str::to_owned);
        Ok(row([
            ("Signature", format!("{}\n      throws {}", self.signature(method)?, declared.join(", "))),
            ("name", method.name.clone()),
            ("Callback", if method.clause("chosen").is_some() { String::new() } else { callback }),
            ("Reads", method.parameters.iter().map(read).collect::<Result<Vec<_>>>()?.join(", ")),
        ]))
    }

    fn signature(&self, method: &Method) -> Result<String> {
        let declare = |name: &String| Ok(format!("{} {name}", self.type_of(name)?));
        let parameters = method.parameters.iter().map(declare).collect::<Result<Vec<_>>>()?;
        Ok(format!("{} {}({})", method.returned, method.name, parameters.join(", ")))
    }

    fn type_of(&self, parameter: &str) -> Result<&str> {
        self.types.get(parameter).map(String::as_str).with_context(|| format!("{parameter} has no type"))
    }

    fn all_exceptions(&self) -> impl Iterator<Item = String> {
        self.methods.iter().flat_map(|method| self.exceptions(method))
    }

    fn exceptions(&self, method: &Method) -> Vec<String> {
        self.ungrouped(method.clause("throws").unwrap_or_default())
    }

    fn ungrouped(&self, names: &str) -> Vec<String> {
        let members =
            |name: &str| self.groups.get(name).map_or(vec![name.to_owned()], |group| self.ungrouped(group));
        names.split_whitespace().flat_map(members).collect()
    }
}

impl Method {
    fn clause(&self, keyword: &str) -> Option<&str> {
        self.clauses.get(keyword).map(|clause| clause.trim())
    }
}

/// Splits `name(first, second)`.
fn invocation(text: &str) -> Option<(String, Vec<String>)> {
    let (name, arguments) = text.strip_suffix(')')?.split_once('(')?;
    let mut depth = 0;
    let arguments = arguments.split(|character| {
        depth += i32::from(character == '(') - i32::from(character == ')');
        character == ',' && depth == 0
    });
    let arguments = arguments.map(str::trim).filter(|argument| !argument.is_empty());
    Some((name.to_owned(), arguments.map(str::to_owned).collect()))
}

/// The method of `Results` that reads a type.
fn reader(declared: &str) -> String {
    let raw = declared.split("<?").next().unwrap_or(declared);
    format!("read{}", capitalized(&raw.replace("[]", "Array").replace('<', "Of").replace('>', "")))
}

fn row<const COLUMNS: usize>(cells: [(&str, String); COLUMNS]) -> Row {
    cells.into_iter().map(|(column, value)| (column.to_owned(), value)).collect()
}
