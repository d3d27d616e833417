//! Builds the standard C++ libraries.
//!
//! Each folder of `ffi-cxx/src` is one translation unit. Those of a library are merged into one object, with
//! link-time optimization in a release build, and that object is linked once for each file name: a real library
//! with that SONAME is what lets `LD_PRELOAD` win over a federate's `DT_RPATH`.

use std::collections::HashSet;
use std::env;
use std::path::{Path, PathBuf};

use anyhow::Result;

use crate::edition::{Abi, OLD_STRING_FOLDER, Part, Strings};
use crate::files;
use crate::make::Makefile;
use crate::workspace::Profile;

const SOURCES: &str = "ffi-cxx/src";
const CORE: &str = "libpartita.so.1";
const EXPORTS: &str = "ffi-cxx/link/exports.map";

/// How our own C++ is read, by the compiler and the linter alike.
pub const LANGUAGE: &str = "-std=c++17 -Wall -Wextra -Iffi-cxx/src";

pub fn compiler() -> String {
    env::var("CXX").unwrap_or_else(|_| "g++".to_owned())
}

/// Puts the ABIs' libraries at or below `lib`. They need `libpartita.so.1` there only once they are loaded.
pub fn build(profile: Profile, lib: &str, abis: &[Abi]) -> Result<()> {
    let output = profile.native_output();
    let mut build = Build {
        profile,
        lib: lib.to_owned(),
        makefile: Makefile::new(&format!("{output}/libraries")),
        empty: format!("{output}/placeholders/empty.so"),
        output,
    };
    build.makefile.rule(
        &build.empty,
        &[],
        &format!("{} -shared -xc++ /dev/null -o {}", compiler(), build.empty),
    )?;
    abis.iter().try_for_each(|abi| build.add_abi(abi))?;
    build.makefile.run()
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
    lib: String,
    output: String,
    /// A library with no SONAME. Linked under another name, it records that name as needed, which is how
    /// librti and libfedtime come to need each other.
    empty: String,
    makefile: Makefile,
}

impl Build {
    fn add_abi(&mut self, abi: &Abi) -> Result<()> {
        let directory = abi.directory(&self.lib);
        if !abi.folder.is_empty() {
            files::link(format!("../{CORE}"), format!("{directory}/{CORE}"))?;
        }
        let objects = abi.parts.iter().map(|part| self.add_part(abi, part)).collect::<Result<Vec<_>>>()?;
        let mut added = HashSet::new();
        for family in (abi.families)() {
            let (rti, others) = (&family[0], &family[1..]);
            let needed: Vec<_> = others.iter().map(String::as_str).chain([CORE]).collect();
            if added.insert(rti.clone()) {
                self.add_library(&directory, rti, &[&[objects[0].as_str()], abi.scripts].concat(), &needed)?;
            }
            for (name, object) in others.iter().zip(&objects[1..]) {
                self.add_library(&directory, name, &[object], &[rti])?;
            }
            if abi.strings == Strings::Either {
                let link_names = family.iter().filter_map(|name| name.strip_suffix(".1"));
                for name in family.iter().map(String::as_str).chain(link_names).chain([CORE]) {
                    files::link(format!("../{name}"), format!("{directory}/{OLD_STRING_FOLDER}/{name}"))?;
                }
            }
        }
        Ok(())
    }

    /// Returns the merged object.
    fn add_part(&mut self, abi: &Abi, part: &Part) -> Result<String> {
        let objects =
            part.sources.iter().map(|source| self.add_object(abi, source)).collect::<Result<Vec<_>>>()?;
        let merged = format!("{}/{}/{}.o", self.output, abi.label(), part.role);
        let finish = if self.profile == Profile::Release { "-flinker-output=nolto-rel" } else { "" };
        let command =
            format!("{} {finish} -r -nostdlib {} -o {merged}", self.code_generator(), objects.join(" "));
        self.makefile.rule(&merged, &objects.iter().map(String::as_str).collect::<Vec<_>>(), &command)?;
        Ok(merged)
    }

    fn add_object(&mut self, abi: &Abi, source: &str) -> Result<String> {
        let stem = format!("{}/{}/{}", self.output, abi.label(), source.trim_end_matches(".cpp"));
        let (unit, object) = (format!("{stem}.cpp"), format!("{stem}.o"));
        write_unit(&unit, &[source_folder(source)])?;
        let compiler = format!("{} {LANGUAGE} {} -I. -c", self.code_generator(), abi.flags());
        self.makefile.compile(&object, &unit, &compiler, "")?;
        Ok(object)
    }

    fn code_generator(&self) -> String {
        let optimization = match self.profile {
            Profile::Dev => "-O0",
            Profile::Sanitized => crate::memory::SANITIZERS,
            Profile::Release => "-O3 -DNDEBUG -flto -flto-partition=one -fno-semantic-interposition -fno-plt",
        };
        format!("{} -pthread -fPIC -fvisibility=hidden {optimization}", compiler())
    }

    fn add_library(&mut self, directory: &str, name: &str, inputs: &[&str], needed: &[&str]) -> Result<()> {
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
