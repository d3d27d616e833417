//! Finds a program's libraries as glibc's loader would (ld.so(8)). `ldd` is not used, since it may run the program.

use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result};
use rustc_hash::FxHashSet;

use super::elf::Elf;

/// Why the loader looks where it finds a library.
#[derive(Clone, Copy, PartialEq)]
pub enum Route {
    /// The program names it with its directory.
    Path,
    Rpath,
    LibraryPath,
    Runpath,
    System,
}

pub struct Need {
    pub name: OsString,
    /// The first file that asks for it.
    pub by: PathBuf,
    pub found: Option<(Elf, Route)>,
}

/// A name with no slash is looked for on `PATH`, as a shell does, and then in the working directory.
pub fn find_program(name: &Path) -> Result<PathBuf> {
    if name.as_os_str().as_bytes().contains(&b'/') {
        return Ok(name.into());
    }
    let is_runnable =
        |path: &PathBuf| path.metadata().is_ok_and(|file| file.is_file() && file.mode() & 0o111 != 0);
    let directories = env::var_os("PATH").unwrap_or_default();
    let on_path = env::split_paths(&directories).map(|directory| directory.join(name)).find(is_runnable);
    on_path
        .or_else(|| name.exists().then(|| Path::new(".").join(name)))
        .with_context(|| format!("{name:?} is neither on PATH nor in this directory"))
}

/// Every library that `program` needs, in the order of loading. What a library needs is followed only if
/// `is_followed` says so.
pub fn needs(program: &Elf, is_followed: impl Fn(&Need) -> bool) -> Vec<Need> {
    let mut search = Search {
        library_path: env::var_os("LD_LIBRARY_PATH")
            .map_or(Vec::new(), |list| env::split_paths(&list).collect()),
        system: system_directories(),
        seen: FxHashSet::default(),
    };
    // The loader takes the program's directory from the kernel, which has followed links.
    let origin = program.path.canonicalize().unwrap_or_else(|_| program.path.clone());
    let mut needs = search.find_all(program, &origin, &[]);
    let mut next = 0;
    while let Some((need, rpaths)) = needs.get(next) {
        if let Some((library, _)) = need.found.as_ref().filter(|_| is_followed(need)) {
            let more = search.find_all(library, &library.path, rpaths);
            needs.extend(more);
        }
        next += 1;
    }
    needs.into_iter().map(|(need, _)| need).collect()
}

struct Search {
    library_path: Vec<PathBuf>,
    system: Vec<PathBuf>,
    seen: FxHashSet<OsString>,
}

impl Search {
    /// Each need comes with the RPATHs that it inherits.
    fn find_all(&mut self, file: &Elf, origin: &Path, inherited: &[PathBuf]) -> Vec<(Need, Vec<PathBuf>)> {
        let origin = origin.parent().unwrap_or(origin).to_string_lossy();
        let expand = |path: &OsStr| match path.to_str() {
            Some(path) => PathBuf::from(path.replace("${ORIGIN}", &origin).replace("$ORIGIN", &origin)),
            None => path.into(),
        };
        let list = |paths: &Option<OsString>| {
            Vec::from_iter(paths.iter().flat_map(env::split_paths).map(|path| expand(path.as_os_str())))
        };
        let (rpaths, runpaths) = ([&list(&file.rpath), inherited].concat(), list(&file.runpath));
        let places = [
            (if file.runpath.is_none() { &rpaths[..] } else { &[] }, Route::Rpath),
            (&self.library_path, Route::LibraryPath),
            (&runpaths, Route::Runpath),
            (&self.system, Route::System),
        ];
        let find = |name: &OsString| {
            if name.as_bytes().contains(&b'/') {
                return Some((Elf::read(&expand(name)).ok()?, Route::Path));
            }
            places.iter().find_map(|(directories, route)| {
                Some((
                    directories.iter().find_map(|directory| Elf::read(&directory.join(name)).ok())?,
                    *route,
                ))
            })
        };
        let new = file.needed.iter().filter(|name| self.seen.insert((*name).clone()));
        new.map(|name| {
            (Need { name: name.clone(), by: file.path.clone(), found: find(name) }, rpaths.clone())
        })
        .collect()
    }
}

/// Those from which the loader's cache is made, and its defaults.
fn system_directories() -> Vec<PathBuf> {
    let mut files =
        Vec::from_iter(fs::read_dir("/etc/ld.so.conf.d").into_iter().flatten().flatten().map(|it| it.path()));
    files.sort();
    files.push("/etc/ld.so.conf".into());
    let text = Vec::from_iter(files.iter().filter_map(|file| fs::read_to_string(file).ok())).join("\n");
    let listed = text.lines().map(str::trim).filter(|line| line.starts_with('/'));
    listed.chain(["/lib64", "/usr/lib64", "/lib", "/usr/lib"]).map(PathBuf::from).collect()
}
