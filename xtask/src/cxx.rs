//! Builds the standard C++ libraries.
//!
//! Each folder of `ffi-cxx/src` is one translation unit. Those of librti are merged into one object, with
//! link-time optimization in a release build, and that object is linked once for each file name: a real library
//! with that SONAME is what lets `LD_PRELOAD` win over a federate's `DT_RPATH`.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::edition::{EDITIONS, Edition};
use crate::files;
use crate::make::Makefile;
use crate::workspace::Profile;

const SOURCES: &str = "ffi-cxx/src";
const EXPORTS: &str = "ffi-cxx/link/exports.map";

/// How our own C++ is read, by the compiler and the linter alike.
pub const LANGUAGE: &str = "-std=c++17 -Wall -Wextra -Iffi-cxx/src";

pub fn compiler() -> String {
    env::var("CXX").unwrap_or_else(|_| "g++".to_owned())
}

/// Puts the libraries in `directory`. They need `libpartita.so.1` beside them only once they are loaded.
pub fn build(profile: Profile, directory: &str) -> Result<()> {
    let output = profile.native_output();
    let mut build = Build {
        profile,
        directory: directory.to_owned(),
        makefile: Makefile::new(&format!("{output}/libraries")),
        empty: format!("{output}/placeholders/empty.so"),
        output,
    };
    build.makefile.rule(
        &build.empty,
        &[],
        &format!("{} -shared -xc++ /dev/null -o {}", compiler(), build.empty),
    )?;
    EDITIONS.iter().try_for_each(|edition| build.add_edition(edition))?;
    build.makefile.run()
}

/// The folders whose sources make up an edition's librti.
pub fn rti_folders() -> Result<Vec<PathBuf>> {
    let families = EDITIONS.iter().flat_map(|edition| (edition.families)());
    let others: Vec<_> = families.flat_map(|family| family.replaceable).map(|(folder, _)| folder).collect();
    let mut folders = files::list(SOURCES)?;
    folders.retain(|path| path.is_dir() && !others.iter().any(|other| path.ends_with(other)));
    Ok(folders)
}

pub fn source_folder(name: &str) -> PathBuf {
    Path::new(SOURCES).join(name)
}

/// Writes a source that includes every `.cpp` file at or below `paths`. It needs `-I.`.
pub fn write_unit(unit: &str, paths: &[PathBuf]) -> Result<()> {
    let mut sources = paths.iter().map(files::walk).collect::<Result<Vec<_>>>()?.concat();
    sources.retain(|path| files::has_extension(path, &["cpp"]));
    let text: String = sources.iter().map(|path| format!("#include \"{}\"\n", path.display())).collect();
    files::write(unit, &text)
}

struct Build {
    profile: Profile,
    directory: String,
    output: String,
    /// A library with no SONAME. Linked under another name, it records that name as needed, which is how
    /// librti and libfedtime come to need each other.
    empty: String,
    makefile: Makefile,
}

impl Build {
    fn add_edition(&mut self, edition: &Edition) -> Result<()> {
        let objects = rti_folders()?
            .iter()
            .map(|folder| self.add_object(edition, folder))
            .collect::<Result<Vec<_>>>()?;
        let merged = format!("{}/{}/librti.o", self.output, edition.namespace);
        let finish = if self.profile == Profile::Release { "-flinker-output=nolto-rel" } else { "" };
        let command =
            format!("{} {finish} -r -nostdlib {} -o {merged}", self.code_generator(), objects.join(" "));
        self.makefile.rule(&merged, &objects.iter().map(String::as_str).collect::<Vec<_>>(), &command)?;

        let families = (edition.families)();
        let folders = families[0].replaceable.iter().map(|(folder, _)| source_folder(folder));
        let small_objects =
            folders.map(|folder| self.add_object(edition, &folder)).collect::<Result<Vec<_>>>()?;
        for family in &families {
            let needed: Vec<_> = family.names().skip(1).chain(["libpartita.so.1"]).collect();
            self.add_library(&family.rti, &[&[merged.as_str()], edition.scripts].concat(), &needed)?;
            for ((_, name), object) in family.replaceable.iter().zip(&small_objects) {
                self.add_library(name, &[object], &[&family.rti])?;
            }
        }
        Ok(())
    }

    fn add_object(&mut self, edition: &Edition, folder: &Path) -> Result<String> {
        let stem =
            format!("{}/{}/{}", self.output, edition.namespace, folder.strip_prefix(SOURCES)?.display());
        let (unit, object) = (format!("{stem}.cpp"), format!("{stem}.o"));
        write_unit(&unit, &[folder.to_owned()])?;
        let compiler = format!("{} {LANGUAGE} {} -I. -c", self.code_generator(), edition.flags());
        self.makefile.compile(&object, &unit, &compiler, "")?;
        Ok(object)
    }

    fn code_generator(&self) -> String {
        let optimization = match self.profile {
            Profile::Dev => "-O0",
            Profile::Release => "-O3 -DNDEBUG -flto -flto-partition=one -fno-semantic-interposition -fno-plt",
        };
        format!("{} -pthread -fPIC -fvisibility=hidden {optimization}", compiler())
    }

    fn add_library(&mut self, name: &str, inputs: &[&str], needed: &[&str]) -> Result<()> {
        let directory = &self.directory;
        let placeholders = format!("{}/placeholders", self.output);
        for other in needed {
            files::link("empty.so", format!("{placeholders}/{other}"))?;
        }
        if let Some(link_name) = name.strip_suffix(".1") {
            files::link(name, format!("{directory}/{link_name}"))?;
        }
        // Functions bind locally. Data does not, because an executable may hold the one copy of a vtable.
        // It is never unloaded, because libpartita keeps its table of time functions.
        let options = format!("-soname,{name},-Bsymbolic-functions,-z,nodelete,--version-script,{EXPORTS}");
        let needed: String = needed.iter().map(|other| format!(" -l:{other}")).collect();
        let target = format!("{directory}/{name}");
        let command = format!(
            "{} -shared -pthread -Wl,{options},--enable-new-dtags,-rpath,'$ORIGIN' {} -o {target} \
             -L{placeholders} -Wl,--push-state,--no-as-needed{needed} -Wl,--pop-state",
            compiler(),
            inputs.join(" "),
        );
        self.makefile.rule(&target, &[inputs, &[EXPORTS, &self.empty]].concat(), &command)
    }
}
