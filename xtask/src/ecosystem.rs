//! The ways in which a build finds Partita: a CMake package, pkg-config files, and the paths that builds for other
//! vendors expect under `RTI_HOME`.

use std::path::Path;
use std::process::Command;

use anyhow::Result;

use crate::edition::{ABIS, Abi, OLD_STRING_FOLDER};
use crate::workspace::{self, Profile};
use crate::{cxx, demo, files, stage, test};

const VERSION: &str = env!("CARGO_PKG_VERSION");
const PROBE: &str = "packaging/probe.cpp";

/// Each path, and what it links to. One whose target was not built is left out.
const VENDORS_PATHS: &[(&str, &str)] = &[
    // Pitch
    ("api/cpp/HLA_1516-2010", "../../include/rti1516e"),
    ("api/cpp/HLA_1516-2025", "../../include/rti1516_2025"),
    ("lib/prti1516e.jar", "../share/java/partita.jar"),
    ("lib/prti1516_hla4.jar", "../share/java/partita.jar"),
    // MAK
    ("include/HLA1516E", "rti1516e"),
    // Portico
    ("include/ieee1516e", "rti1516e"),
    ("lib/portico.jar", "../share/java/partita.jar"),
];

/// Their folders below `lib/`, and ours with the same string ABI. They are no links to `.`, which would send a
/// copy that follows links round in circles.
const VENDORS_FOLDERS: &[(&[&str], &str)] = &[
    (&["gcc52_64", "gcc73_64", "gcc8", "gcc11"], ""),
    (&["gcc34_64", "gcc41_64", "gcc4"], OLD_STRING_FOLDER),
];

/// What a build needs in order to use one API.
struct Package {
    /// After `Partita::` in CMake, and after `partita-` in pkg-config.
    name: String,
    headers: &'static str,
    definition: &'static str,
    /// Below `lib/`.
    folder: &'static str,
    libraries: Vec<String>,
}

impl Package {
    fn of(abi: &Abi) -> Self {
        Self {
            name: if abi.folder.is_empty() { abi.headers } else { abi.folder }.to_owned(),
            headers: abi.headers,
            definition: abi.defines.trim_start_matches("-D"),
            folder: abi.folder,
            libraries: (abi.families)().swap_remove(0),
        }
    }

    fn all() -> impl Iterator<Item = Self> {
        let (name, libraries) = ("partita".into(), vec!["libpartita.so.1".into()]);
        let c = Self { name, headers: "", definition: "", folder: "", libraries };
        [c].into_iter().chain(ABIS.iter().map(Self::of))
    }

    fn module(&self) -> String {
        if self.headers.is_empty() { self.name.clone() } else { format!("partita-{}", self.name) }
    }

    fn cmake_import(&self) -> String {
        let Self { name, headers, definition, folder, libraries } = self;
        let paths = libraries.iter().map(|library| format!(" {}", Path::new(folder).join(library).display()));
        format!("_partita_import({name} \"{headers}\" \"{definition}\"{})", String::from_iter(paths))
    }

    fn pkg_config(&self) -> String {
        let Self { name, headers, definition, folder, libraries } = self;
        let definition = if definition.is_empty() { String::new() } else { format!(" -D{definition}") };
        let libraries = String::from_iter(libraries.iter().map(|library| format!(" -l:{library}")));
        format!(
            "prefix=${{pcfiledir}}/../..\nincludedir=${{prefix}}/include/{headers}\nlibdir=${{prefix}}/lib/{folder}\n\n\
             Name: Partita ({name})\nDescription: A Run-Time Infrastructure for the High Level Architecture\n\
             Version: {VERSION}\nCflags: -I${{includedir}}{definition}\n\
             Libs: -L${{libdir}} -Wl,-rpath,${{libdir}}{libraries}\n"
        )
    }
}

/// Adds them all to a layout that has its libraries.
pub fn add_to(stage: &Path) -> Result<()> {
    let imports = Vec::from_iter(Package::all().map(|package| package.cmake_import())).join("\n");
    for name in ["PartitaConfig.cmake", "PartitaConfigVersion.cmake"] {
        let text = files::read(format!("packaging/cmake/{name}"))?;
        let text = text.replace("@IMPORTS@", &imports).replace("@VERSION@", VERSION);
        files::write(stage.join("lib/cmake/Partita").join(name), &text)?;
    }
    for package in Package::all() {
        files::write(stage.join(format!("lib/pkgconfig/{}.pc", package.module())), &package.pkg_config())?;
    }
    for (path, target) in VENDORS_PATHS {
        // `api/cpp` may not be there yet, so the way up is worked out without it.
        let ups = target.matches("../").count();
        let base = Path::new(path).ancestors().nth(1 + ups).unwrap_or(Path::new(""));
        if stage.join(base).join(target.trim_start_matches("../")).exists() {
            files::link(target, stage.join(path))?;
        }
    }
    for (folders, ours) in VENDORS_FOLDERS {
        let libraries = files::list(stage.join("lib").join(ours))?;
        let names =
            libraries.iter().filter(|path| path.is_file()).filter_map(|path| path.file_name()?.to_str());
        for name in names.filter(|&name| name.contains("64") || name == "libpartita.so.1") {
            for folder in *folders {
                files::link(
                    Path::new("..").join(ours).join(name),
                    stage.join("lib").join(folder).join(name),
                )?;
            }
        }
    }
    Ok(())
}

/// Builds and runs programs outside the checkout, against a copy of the layout, by each way in.
pub fn test() -> Result<()> {
    if let Some(tool) = ["cmake", "pkg-config"].into_iter().find(|it| Command::new(it).output().is_err()) {
        eprintln!("Skipped, since {tool} is not installed");
        return Ok(());
    }
    let scratch = tempfile::tempdir()?;
    let (prefix, root) = (scratch.path().join("moved"), std::env::current_dir()?);
    files::copy_tree(stage::build(Profile::Dev)?, &prefix)?;

    let mut project = format!(
        "cmake_minimum_required(VERSION 3.16)\nproject(Probes CXX)\nadd_subdirectory(\"{}/examples/cmake\" examples)\n\
         find_package(Partita REQUIRED)\n",
        root.display()
    );
    for abi in ABIS {
        let (name, namespace) = (Package::of(abi).name, abi.namespace);
        project += &format!(
            "add_executable({name} \"{}/{PROBE}\")\ntarget_link_libraries({name} Partita::{name})\n\
             target_compile_definitions({name} PRIVATE NAMESPACE={namespace})\n",
            root.display()
        );
    }
    files::write(scratch.path().join("CMakeLists.txt"), &project)?;
    let cmake = |arguments: &[&str]| {
        let mut command = Command::new("cmake");
        workspace::output(command.args(arguments).current_dir(&scratch).env("CMAKE_PREFIX_PATH", &prefix))
    };
    cmake(&["-S", ".", "-B", "build"])?;
    cmake(&["--build", "build", "--parallel", "2"])?;
    let build = scratch.path().join("build");
    demo::check(&build.join("examples").display().to_string())?;
    ABIS.iter()
        .try_for_each(|abi| test::run_isolated(&mut Command::new(build.join(Package::of(abi).name))))?;

    let probe = |abi: &Abi, flags: &str| {
        let program = scratch.path().join("probe");
        let mut compiler = Command::new(cxx::compiler());
        compiler
            .args([PROBE, "-w", &format!("-DNAMESPACE={}", abi.namespace)])
            .args(flags.split_whitespace());
        workspace::run(compiler.arg("-o").arg(&program))?;
        test::run_isolated(&mut Command::new(program))
    };
    for abi in ABIS {
        let mut command = Command::new("pkg-config");
        command.args(["--cflags", "--libs", &Package::of(abi).module()]);
        probe(abi, &workspace::output(command.env("PKG_CONFIG_PATH", prefix.join("lib/pkgconfig")))?)?;
    }
    for (headers, lib) in [
        ("api/cpp/HLA_1516-2010", "lib/gcc73_64"),
        ("include/HLA1516E", "lib"),
        ("include/ieee1516e", "lib/gcc11"),
    ] {
        let (headers, lib) = (prefix.join(headers), prefix.join(lib));
        let (headers, lib) = (headers.display(), lib.display());
        let flags = format!("-I{headers} -L{lib} -Wl,-rpath,{lib} -lrti1516e64 -lfedtime1516e64");
        probe(&crate::edition::IEEE_2010, &flags)?;
    }
    Ok(())
}
