//! Which of Partita's libraries a program should get, and what stands in the way.

use std::collections::BTreeSet;
use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use partita::Edition;

use super::dialect::{self, Role, Strings};
use super::elf::{self, Elf, Kind};
use super::links::Links;
use super::loader::{self, Need, Route};

const DLC_FOLDER: &str = "hla13-dlc";
const OPENRTI_FOLDER: &str = "hla13-openrti";
const OLD_STRING_FOLDER: &str = "old-string-abi";
/// What a stand-in is a link to. The loader takes a file that it has already loaded under any further name.
const CORE_LIBRARY: &str = "libpartita.so.1";

#[derive(Default)]
pub struct Plan {
    /// And not for a library.
    pub is_for_program: bool,
    /// One for each RTI library. A gateway has several.
    pub apis: Vec<Api>,
    pub libraries: Vec<Library>,
    /// Demangled symbols that the program needs and would not get.
    pub lacking: BTreeSet<String>,
    /// Why it may fail.
    pub doubts: Vec<String>,
    /// Why it must not be tried: it would run wrongly, or on the old RTI.
    pub obstacles: Vec<String>,
    /// Why there is nothing to swap, if `apis` is empty.
    pub otherwise: &'static str,
}

pub struct Api {
    pub edition: Edition,
    pub vendor: &'static str,
    /// Absent in HLA 1.3, which passes no such string, and where no symbol tells.
    pub strings: Option<Strings>,
    /// What sets its ABI apart from the edition's usual one.
    pub variant: Option<&'static str>,
    pub folder: PathBuf,
}

/// One that belongs to an RTI.
pub struct Library {
    pub name: OsString,
    pub found: Option<(PathBuf, Route)>,
    pub source: Source,
}

/// Where a library comes from after the swap.
#[derive(PartialEq)]
pub enum Source {
    Partita(PathBuf),
    /// The user replaced the vendor's, and it must stay.
    Own(PathBuf),
    /// It is missing and never called, so a link to this file takes its place.
    StandIn(PathBuf),
    Unchanged,
}

/// The program's files, and Partita's.
struct Planner<'a> {
    /// The program, and the libraries that stay.
    users: Vec<&'a Elf>,
    lib: &'a Path,
    ours: Vec<Elf>,
    plan: Plan,
}

impl Plan {
    /// `lib` is the directory of Partita's libraries.
    pub fn new(path: &Path, lib: &Path) -> Result<Self> {
        match elf::kind_of(path)? {
            Kind::Elf64 => {}
            Kind::Elf32 => bail!("{path:?} is a 32-bit program, and Partita's libraries are 64-bit"),
            Kind::Script => bail!("{path:?} is a script; name the program that it starts"),
            Kind::Windows => bail!("{path:?} is a Windows program, and this Partita is for Linux"),
            Kind::Zip => {
                bail!("{path:?} is not a binary; a Java federate needs only partita.jar on its class path")
            }
            Kind::Other => bail!("{path:?} is not a binary"),
        }
        let program = Elf::read(path).with_context(|| format!("cannot use {path:?}"))?;
        let needs =
            loader::needs(&program, |need| !matches!(role(need), Some(Role::Rti | Role::Replaceable)));
        let with_role = |wanted| needs.iter().filter(move |need| role(need) == wanted);
        let users = [&program].into_iter().chain(with_role(None).filter_map(found)).collect();
        let plan = Self { is_for_program: program.is_program, ..Self::default() };
        let mut planner = Planner { users, lib, ours: Vec::new(), plan };
        with_role(Some(Role::Rti)).for_each(|need| planner.add_rti(need));
        if planner.plan.apis.is_empty() {
            planner.plan.otherwise = match () {
                () if dialect::edition_implemented(&program).is_some()
                    || program.symbol_names().contains("19createRTIambassador") =>
                {
                    "has an RTI inside it, and must be linked again to use another"
                }
                () if needs.iter().any(|need| file_name(need).starts_with("libpartita")) => {
                    "was built for Partita's C API, and needs no swap"
                }
                () => "is not linked against an HLA library",
            };
            return Ok(planner.plan);
        }
        let rtis = Vec::from_iter(with_role(Some(Role::Rti)).filter_map(found));
        with_role(Some(Role::Replaceable)).for_each(|need| planner.add_replaceable(need, &rtis));
        with_role(Some(Role::Leftover)).for_each(|need| planner.add_leftover(need));
        let mut is_whole = program.is_program;
        for need in with_role(None).filter(|need| need.found.is_none()) {
            let (name, by) = (need.name.display(), need.by.display());
            planner
                .plan
                .doubts
                .push(format!("{by} needs {name}, which is not found; add its directory to LD_LIBRARY_PATH"));
            is_whole = false;
        }
        planner.compare_symbols(&needs, is_whole);
        if path.metadata()?.mode() & 0o6000 != 0 {
            let obstacle =
                "it is set-user-ID or set-group-ID, so the loader ignores the swap; use a copy without that";
            planner.plan.obstacles.push(obstacle.into());
        }
        Ok(planner.plan)
    }

    /// For the start of `LD_LIBRARY_PATH`. Those of the clashing ABIs come first.
    pub fn folders(&self) -> Vec<&Path> {
        let mut folders = Vec::from_iter(self.apis.iter().map(|api| api.folder.as_path()));
        folders.sort_by(|a, b| b.cmp(a));
        folders.dedup();
        folders
    }

    /// For `LD_PRELOAD`: the user's own libraries, and then those that `LD_LIBRARY_PATH` would not replace.
    pub fn preloads(&self) -> Vec<&Path> {
        let own = self.libraries.iter().filter_map(|library| match &library.source {
            Source::Own(path) => Some(path.as_path()),
            _ => None,
        });
        let pinned = self.libraries.iter().filter_map(|library| match &library.source {
            Source::Partita(path) if library.is_pinned() => Some(path.as_path()),
            _ => None,
        });
        own.chain(pinned).collect()
    }

    /// The names that no folder has.
    pub fn links(&self) -> Links {
        let links = self.libraries.iter().filter_map(|library| match &library.source {
            Source::Partita(path) | Source::StandIn(path) => Some((library.name.clone(), path.clone())),
            _ => None,
        });
        let is_needed =
            |(name, path): &(OsString, PathBuf)| !name.as_bytes().contains(&b'/') && !path.ends_with(name);
        Links(links.filter(is_needed).collect())
    }

    /// A path as the loader's lists can hold it: they have no way to quote a space or a colon.
    pub fn listable(directory: &Path) -> Result<PathBuf> {
        if !directory.as_os_str().as_bytes().iter().any(|byte| b" :;$".contains(byte)) {
            return Ok(directory.into());
        }
        Ok(Links(vec![("lib".into(), directory.into())]).make()?.join("lib"))
    }
}

impl Library {
    pub fn is_pinned(&self) -> bool {
        matches!(self.found, Some((_, Route::Rpath | Route::Path)))
    }
}

impl<'a> Planner<'a> {
    fn add_rti(&mut self, need: &Need) {
        let (name, vendors) = (file_name(need), found(need));
        let edition = vendors
            .and_then(dialect::edition_implemented)
            .unwrap_or_else(|| dialect::edition_of_library(&name));
        let is_of_api = |symbol: &&String| dialect::edition_of_symbol(symbol) == Some(edition);
        let callers = self
            .users
            .iter()
            .copied()
            .filter(|user| user.path == need.by || user.imports.iter().any(|it| is_of_api(&it)));
        let callers = Vec::from_iter(callers);
        let imports = || callers.iter().flat_map(|caller| &caller.imports);
        let vendors_exports = || vendors.iter().flat_map(|library| library.exports.keys()).filter(is_of_api);
        let evidence = imports().filter(is_of_api).chain(imports()).chain(vendors_exports());
        let strings = dialect::strings(evidence).filter(|_| edition != Edition::Hla13);
        let is_narrow =
            (edition == Edition::Hla13).then(|| dialect::has_narrow_handles(&callers, vendors)).flatten();
        let (folder, variant) = match (edition, strings) {
            (Edition::Hla13, _) if imports().any(|it| dialect::is_of_dlc(it)) => {
                (DLC_FOLDER, Some("the DLC API"))
            }
            (Edition::Hla13, _) if is_narrow == Some(true) => {
                (OPENRTI_FOLDER, Some("OpenRTI's ABI, with 32-bit handles"))
            }
            (Edition::Hla13, _) if is_narrow.is_none() => {
                ("", Some("an ABI that no symbol shows; the usual one is assumed"))
            }
            (_, Some(Strings::Old)) => (OLD_STRING_FOLDER, None),
            _ => ("", None),
        };
        if strings == Some(Strings::Libcxx) {
            let obstacle = "it was built with libc++, whose strings Partita's libraries would misread; build it with libstdc++";
            self.plan.obstacles.push(obstacle.into());
        }
        let user = callers.first().unwrap_or(&self.users[0]);
        let vendor = dialect::vendor(&name, vendors, user, is_narrow);
        let folder = if folder.is_empty() || self.lib.ends_with(folder) {
            self.lib.into()
        } else {
            self.lib.join(folder)
        };
        let source = self.take_ours(need, &folder, edition, Role::Rti);
        self.plan.apis.push(Api { edition, vendor, strings, variant, folder });
        self.add(need, source);
    }

    /// A vendor ships its libraries side by side, so one from elsewhere is the user's.
    fn add_replaceable(&mut self, need: &'a Need, rtis: &[&Elf]) {
        let directory =
            |file: &Elf| file.path.canonicalize().ok().and_then(|path| Some(path.parent()?.to_owned()));
        let is_vendors = |file: &Elf| {
            rtis.iter()
                .any(|rti| directory(rti) == directory(file) || rti.path.parent() == file.path.parent())
        };
        if let Some(own) = found(need).filter(|file| !is_vendors(file) && !file.path.starts_with(self.lib)) {
            self.users.push(own);
            return self.add(need, Source::Own(std::path::absolute(&own.path).unwrap_or_default()));
        }
        let named = dialect::edition_of_library(&file_name(need));
        let api = self.plan.apis.iter().find(|api| api.edition == named).unwrap_or(&self.plan.apis[0]);
        let source = self.take_ours(need, &api.folder.clone(), api.edition, Role::Replaceable);
        self.add(need, source);
    }

    fn add_leftover(&mut self, need: &Need) {
        let name = file_name(need);
        let is_called = name == "libjvm.so"
            && self.users.iter().flat_map(|user| &user.imports).any(|it| dialect::is_of_jvm(it));
        let source = match need.found {
            None if is_called => {
                self.plan.doubts.push(format!(
                    "it calls the JVM, and {name} is not found; add its directory to LD_LIBRARY_PATH"
                ));
                Source::Unchanged
            }
            None => Source::StandIn(self.lib.join(CORE_LIBRARY)),
            Some(_) => Source::Unchanged,
        };
        self.add(need, source);
    }

    fn add(&mut self, need: &Need, source: Source) {
        if need.found.is_none() && need.name.as_bytes().contains(&b'/') {
            let (path, name) = (need.name.display(), file_name(need));
            let obstacle =
                format!("it asks for {path} by that whole path; put a link to Partita's {name} there");
            self.plan.obstacles.push(obstacle);
        }
        let found = need.found.as_ref().map(|(file, route)| (file.path.clone(), *route));
        self.plan.libraries.push(Library { name: need.name.clone(), found, source });
    }

    /// Reads our library for `need`, and those beside it that it needs.
    fn take_ours(&mut self, need: &Need, folder: &Path, edition: Edition, role: Role) -> Source {
        let name = file_name(need);
        let names = [&*name].into_iter().chain(dialect::usual_names(edition, role));
        let Some(library) = names.into_iter().find_map(|name| Elf::read(&folder.join(name)).ok()) else {
            let obstacle = format!(
                "Partita has no {name} for its ABI in {}; --libraries names another installation",
                folder.display()
            );
            self.plan.obstacles.push(obstacle);
            return Source::Unchanged;
        };
        self.ours.extend(library.needed.iter().filter_map(|name| Elf::read(&folder.join(name)).ok()));
        let source = Source::Partita(library.path.clone());
        self.ours.push(library);
        source
    }

    /// Unless the files that are known are the whole program, a symbol that none defines may be another's.
    fn compare_symbols(&mut self, needs: &[Need], is_whole: bool) {
        if !self.plan.obstacles.is_empty() {
            return;
        }
        let vendors = Vec::from_iter(
            needs
                .iter()
                .filter(|need| role(need).is_some() && !dialect::is_jvm_library(&file_name(need)))
                .filter_map(found),
        );
        let is_vendors = |symbol: &str| {
            dialect::edition_of_symbol(symbol).is_some()
                || vendors.iter().any(|file| file.exports.contains_key(symbol))
        };
        let is_caller = |user: &&&Elf| {
            user.is_program || user.imports.iter().any(|it| dialect::edition_of_symbol(it).is_some())
        };
        for user in self.users.iter().filter(is_caller) {
            let others =
                || self.ours.iter().chain(self.users.iter().copied().filter(|other| other.path != user.path));
            let lacking = user.imports.iter().filter(|symbol| {
                !dialect::is_of_jvm(symbol)
                    && (is_whole || is_vendors(symbol))
                    && others().all(|file| !file.exports.contains_key(*symbol))
            });
            self.plan.lacking.extend(lacking.map(|symbol| dialect::demangle(symbol)));
            let tables =
                user.exports.iter().filter(|(symbol, _)| symbol.starts_with("_ZTV") && is_vendors(symbol));
            let differs = |(symbol, size): &(&String, &u64)| {
                self.ours.iter().any(|file| file.exports.get(*symbol).is_some_and(|ours| ours != *size))
            };
            if let Some((symbol, _)) = tables.filter(differs).min() {
                let (file, table) = (user.path.display(), dialect::demangle(symbol));
                self.plan.doubts.push(format!("{file} was compiled against headers that are not the standard's: {table} has another size"));
            }
        }
    }
}

fn file_name(need: &Need) -> String {
    Path::new(&need.name).file_name().unwrap_or(OsStr::new("")).to_string_lossy().into()
}

fn found(need: &Need) -> Option<&Elf> {
    need.found.as_ref().map(|(file, _)| file)
}

fn role(need: &Need) -> Option<Role> {
    dialect::role(&file_name(need), found(need))
}
